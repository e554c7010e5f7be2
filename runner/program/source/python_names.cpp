#include "runner/program/source/python_names.hpp"

#include <algorithm>
#include <vector>

#include "runner/base/text.hpp"
#include "runner/program/source/outline.hpp"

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
    "pandas matplotlib sympy pytest gradescope_utils hypothesis mock parameterized timeout_decorator ";

// What an "import" or a "from" in the statement names.
void add_imported_modules(Tokens statement, std::set<std::string>& modules) {
  const auto keyword = std::ranges::find(statement, "import", &Token::text);
  if (keyword == statement.end()) return;
  const auto first = std::ranges::find(statement.begin(), keyword, "from", &Token::text);
  for (auto token = first; token + 1 != statement.end(); ++token) {
    const bool leads_module = token == first || (first == keyword && token->text == ",");
    const auto module = token + (token[1].text == "\\" && token + 2 != statement.end() ? 2 : 1);
    if (leads_module && module->kind == Token::Kind::name) modules.emplace(module->text);
  }
}

}  // namespace

std::set<std::string> python_definitions(const Code& code) {
  std::set<std::string> names;
  const std::vector<Token> tokens = code.tokens();
  for (Tokens statement : by_statement(tokens)) {
    if (statement[0].offset > 0 && code.text[statement[0].offset - 1] != '\n') continue;
    if (statement[0].text == "async") statement = statement.subspan(1);
    if (statement.size() < 2) continue;
    if (statement[0].text == "def" || statement[0].text == "class") names.emplace(statement[1].text);
    if (statement[1].text == "=" && has_token(statement, "lambda")) names.emplace(statement[0].text);
  }
  return names;
}

std::set<std::string> python_imports(const Code& code) {
  std::set<std::string> modules;
  const std::vector<Token> tokens = code.tokens();
  for (const Tokens statement : by_statement(tokens)) add_imported_modules(statement, modules);
  for (Tokens rest = tokens; rest.size() > 2; rest = rest.subspan(1)) {
    const bool imports = begins_with(rest, {"import_module", "("}) || begins_with(rest, {"__import__", "("});
    if (!imports || rest[2].kind != Token::Kind::literal) continue;
    const std::string_view name = rest[2].inside();
    modules.emplace(name.begin(), std::ranges::find_if_not(name, is_word_character));
  }
  modules.erase("");
  return modules;
}

bool is_python_library(const std::string& module) {
  return !module.empty() && contains(kPythonLibraries, " " + module + " ");
}

}  // namespace gavel
