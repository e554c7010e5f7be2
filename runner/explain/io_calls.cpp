#include "runner/explain/io_calls.hpp"

#include <algorithm>

#include "runner/base/text.hpp"

namespace gavel {
namespace {

using Words = std::initializer_list<std::string_view>;

// Bounds the work on a source that is one enormous line.
constexpr std::size_t kLongestStatement = 200;
constexpr std::size_t kMostCalls = 200;

bool has_word(std::string_view text, Words words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return !find_word(text, word).empty(); });
}

bool has_part(std::string_view text, Words parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

struct Call {
  std::string_view function;
  std::string_view before;  // on its line
  std::string_view after;   // to the end of the statement, without the insides of literals
  std::string literal;      // the first string, if nothing but punctuation and at most one name comes before it
  bool reached = true;
  bool conditional = false;
};

// A macro or function that is named only where it is defined never runs.
bool is_reached(const Code& code, const std::vector<Definition>& functions, std::size_t at, std::string_view before) {
  std::string name;
  if (const std::vector<std::string> words = split_words(before); words.size() > 1 && words[0] == "#define")
    name = words[1].substr(0, words[1].find('('));
  for (const Definition& function : functions) {
    if (name.empty() && function.begin < at && at < function.end) name = function.name;
  }
  const bool starts = name.empty() || name == "main" || contains(code.bare, "class " + name);
  return starts || find_word(code.bare, name).size() > 1;
}

// Behind an `if` on its own line, or indented beneath one. `if (!freopen(...))` is not: the call is the condition.
bool is_conditional(std::string_view bare, std::size_t line, std::string_view before) {
  if (has_word(before, {"else"}) || (has_word(before, {"if"}) && has_part(before, {")", ":"}))) return true;
  const std::size_t indent = bare.find_first_not_of(" \t", line) - line;
  const std::vector<std::string_view> above = split_lines(bare.substr(0, line));
  const auto head = std::find_if(above.rbegin(), above.rend(), [&](std::string_view other) {
    return !trim(other).empty() && trim(other) != "{" && other.find_first_not_of(" \t") < indent;
  });
  return head != above.rend() && has_word(*head, {"if", "elif", "else"});
}

// Of the tokens that lie before the offset `end`.
std::string first_literal(Tokens tokens, std::size_t end) {
  for (; !tokens.empty() && tokens[0].end() <= end; tokens = tokens.subspan(1)) {
    if (tokens[0].kind == Token::Kind::literal)
      return begins_with(tokens.subspan(1), {"+"}) ? "" : std::string(tokens[0].inside());
    if (contains("+,)", tokens[0].text)) break;
  }
  return {};
}

// In the order of the source.
std::vector<Call> find_calls(const Code& code, Words functions) {
  const std::string_view bare = code.bare;
  const std::vector<Token> tokens = code.tokens();
  const std::vector<Definition> defined = definitions(code);
  std::vector<Call> calls;
  for (Tokens rest = tokens; !rest.empty() && calls.size() < kMostCalls; rest = rest.subspan(1)) {
    if (std::ranges::count(functions, rest[0].text) == 0) continue;
    const std::size_t at = rest[0].offset;
    const std::size_t line = bare.rfind('\n', at) + 1;
    Call call{rest[0].text, bare.substr(line, at - line), bare.substr(rest[0].end(), kLongestStatement)};
    if (has_word(call.before, {"include", "import", "using", "use"})) continue;
    call.after = call.after.substr(0, call.after.find_first_of(";\n"));
    call.literal = first_literal(rest.subspan(1), rest[0].end() + call.after.size());
    call.reached = is_reached(code, defined, at, call.before);
    call.conditional = is_conditional(bare, line, call.before);
    calls.push_back(std::move(call));
  }
  return calls;
}

// As in `if (fopen("x.in", "r")) freopen(...)` and `if os.path.exists(...)`: it works with the files and without.
bool looks_before_opening(const Code& code, const std::vector<Call>& calls) {
  const auto is_probe = [](const Call& call) { return call.function == "fopen" && has_word(call.before, {"if"}); };
  return (std::ranges::any_of(calls, is_probe) && has_word(code.bare, {"freopen"})) ||
         has_word(code.bare,
                  {"exists", "existsSync", "isfile", "access", "getenv", "environ", "getProperty", "except"});
}

bool asks_for_input(std::string_view literal) {
  const std::string text = to_lower(trim(replace_all(literal, "\\n", " ")));
  const bool starts_so =
      std::ranges::any_of(Words{"enter ", "enter:", "please ", "input ", "input:", "type in ", "how many "},
                          [&](std::string_view start) { return text.starts_with(start); });
  return (starts_so && !has_part(text, {"error", "invalid", "wrong", " is ", "again", "valid"})) ||
         (contains(text, "输入") && !has_part(text, {"错", "误", "非法", "无效", "重新"}));
}

}  // namespace

FileUse find_file_use(const Code& code) {
  const std::vector<Call> calls = find_calls(
      code, {"freopen", "fopen", "open", "ifstream", "ofstream", "fstream", "File", "FileReader", "FileWriter",
             "FileInputStream", "FileOutputStream", "readFileSync", "writeFileSync", "Open", "Create"});
  const bool careful = looks_before_opening(code, calls);
  FileUse use{.opens_any = has_word(code.bare, {"PrintWriter", "PrintStream", "Path", "Files", "fs", "os"})};
  use.opens_others = use.opens_any;
  for (const Call& call : calls) {
    if (!call.reached || has_word(call.after, {"stderr"}) || call.literal.starts_with("/dev/")) continue;
    use.opens_any = true;
    if (careful || call.conditional || !contains(call.literal, ".") || contains(call.literal, "{")) {
      use.opens_others = true;
    } else {
      if (use.names.empty()) use.function = call.function;
      use.names.push_back(call.literal);
    }
  }
  return use;
}

std::string find_prompt(const Code& code) {
  for (const Call& call : find_calls(code, {"input", "raw_input", "print", "println", "printf", "puts", "cout", "write",
                                            "Print", "Println", "Printf", "log"})) {
    if (!call.reached || call.conditional || trim(call.literal).empty()) continue;
    if (has_word(call.before, {"err", "stderr"}) || has_word(call.after, {"stderr"})) continue;
    // Whatever Python's input() is given, it prints.
    const bool is_prompt = call.function.ends_with("input") && trim(call.after).starts_with('(') &&
                           trim(call.after.substr(1)).find_first_of("\"'") <= 1;
    if (is_prompt || asks_for_input(call.literal)) {
      const std::string_view prompt = trim(call.literal);
      return std::string(
          trim(prompt.substr(0, prompt.size() > 2 && prompt.ends_with("\\n") ? prompt.size() - 2 : prompt.npos)));
    }
  }
  return {};
}

bool mentions_output(const Code& code) {
  const std::string text = replace_all(replace_all(to_lower(code.bare), "input", ""), "iostream", "");
  return has_part(text, {"print", "out", "put", "write", "log", "stream", "asm", "syscall", "exec", "eval", "dump"});
}

}  // namespace gavel
