#include "runner/language/python_text.hpp"

#include <algorithm>
#include <vector>

#include "runner/base/text.hpp"

namespace gavel {
namespace {

constexpr std::string_view kPythonLibraries =
    " abc aifc antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii bisect "
    "builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall "
    "concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm "
    "decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp "
    "fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip "
    "hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json "
    "keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder "
    "msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os "
    "ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint "
    "profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib "
    "resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib "
    "sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string "
    "stringprep struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios "
    "textwrap this threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle "
    "turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg "
    "winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo __future__ _thread numpy scipy "
    "pandas matplotlib sympy pytest ";

std::string_view leading_word(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, is_word_character) - text.begin());
}

bool is_among(std::string_view word, std::string_view words) {
  return !word.empty() && contains(words, " " + std::string(word) + " ");
}

// Each with the blocks that belong to it.
std::vector<std::string_view> top_statements(std::string_view bare) {
  std::vector<std::string_view> statements;
  int brackets = 0;
  bool continued = false;
  for (const std::string_view line : split_lines(bare)) {
    const std::string_view word = leading_word(line);
    const bool starts = brackets == 0 && !continued && (!word.empty() || line.starts_with('@')) &&
                        !is_among(word, " else elif except finally ");
    if (starts) statements.push_back(line);
    if (!statements.empty()) statements.back() = {statements.back().begin(), line.end()};
    for (const char c : line) {
      if (c == '(' || c == '[' || c == '{') ++brackets;
      if ((c == ')' || c == ']' || c == '}') && brackets > 0) --brackets;
    }
    continued = trim(line).ends_with('\\');
  }
  return statements;
}

}  // namespace

std::set<std::string> python_definitions(const Code& code) {
  std::set<std::string> names;
  for (std::string_view statement : top_statements(code.bare)) {
    if (leading_word(statement) == "async") statement = trim(statement.substr(5));
    const std::string_view keyword = leading_word(statement);
    if (is_among(keyword, " def class ")) names.emplace(leading_word(trim(statement.substr(keyword.size()))));
    if (!find_word(statement, "lambda").empty() && trim(statement.substr(keyword.size())).starts_with('='))
      names.emplace(keyword);
  }
  names.erase("");
  return names;
}

std::set<std::string> python_imports(const Code& code) {
  std::set<std::string> modules;
  const std::string statements = replace_all(replace_all(code.bare, ";", "\n"), ":", "\n");
  for (std::string_view line : split_lines(statements)) {
    line = trim(line);
    if (leading_word(line) == "from") modules.emplace(leading_word(trim(line.substr(4))));
    if (leading_word(line) != "import") continue;
    for (const std::string& part : split(line.substr(6), ',')) modules.emplace(leading_word(trim(part)));
  }
  for (const std::string_view call : {"import_module", "__import__"}) {
    for (const std::size_t at : find_word(code.bare, call)) {
      const std::string_view rest = std::string_view(code.text).substr(at + call.size());
      if (rest.starts_with("(\"") || rest.starts_with("('")) modules.emplace(leading_word(rest.substr(2)));
    }
  }
  modules.erase("");
  return modules;
}

bool is_python_library(const std::string& module) { return is_among(module, kPythonLibraries); }

}  // namespace gavel
