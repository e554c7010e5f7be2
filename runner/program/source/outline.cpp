#include "runner/program/source/outline.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "runner/base/text.hpp"
#include "runner/program/source/python_names.hpp"

namespace gavel {
namespace {

bool has_extension(const Language* language, std::string_view extension) {
  return language != nullptr && std::ranges::count(language->extensions, extension) > 0;
}

bool is_among(std::string_view word, std::string_view words) {
  return !word.empty() && !find_word(words, word).empty();
}

// Nothing for a condition that is more than one name or number, perhaps negated.
std::optional<bool> holds(Tokens line, const std::set<std::string>& macros) {
  const auto is_operand = [](const Token& token) { return token.is_word() && token.text != "defined"; };
  if (std::ranges::count_if(line.subspan(2), is_operand) != 1) return std::nullopt;
  const std::string operand(std::ranges::find_if(line.subspan(2), is_operand)->text);
  const bool negated = line[1].text == "ifndef" || has_token(line, "!");
  return negated != (is_digit(operand[0]) ? operand != "0" : macros.contains(operand));
}

void drop_inactive_lines(Code& code, Tokens tokens, std::string_view judge_macro) {
  struct Branch {
    bool active = true;
    bool settled = false;  // an earlier branch was taken
  };
  std::set<std::string> macros{std::string(judge_macro), "__linux__", "__unix__", "__GNUC__", "__cplusplus"};
  std::vector<Branch> open;
  for (const Tokens line : by_line(tokens)) {
    bool active = open.empty() || open.back().active;
    const std::string_view directive = line[0].text == "#" && line.size() > 1 ? line[1].text : "";
    if (directive.starts_with("if")) open.push_back({.settled = !active});
    if (!open.empty() && (directive.starts_with("if") || directive == "elif" || directive == "else")) {
      const std::optional<bool> value = directive == "else" ? true : holds(line, macros);
      // Where the condition is beyond us, its branch stays unless it looks like one for the author's own machine.
      const bool taken = value.value_or(!has_token(line, "defined"));
      open.back() = {taken && !open.back().settled, open.back().settled || value.value_or(false)};
      active = false;
    } else if (directive == "endif" && !open.empty()) {
      open.pop_back();
    } else if (active && directive == "define" && line.size() > 2) {
      macros.emplace(line[2].text);
    }
    if (active) continue;
    blank(code.text, line[0].offset, line.back().end());
    blank(code.bare, line[0].offset, line.back().end());
  }
}

// What the text before an opening brace names: "int solve(int n) ", "class Board ".
std::string defined_name(std::string_view head) {
  const bool is_function = contains(head, "(");
  std::string_view name;
  for (const Token& token : tokenize(head.substr(0, head.find('(')), kPlainText)) {
    if (!token.is_word()) continue;
    if (!is_function && is_among(name, "class interface enum type namespace")) return std::string(token.text);
    name = token.text;
  }
  return std::string(is_function ? name : "");
}

// The words of each statement that has to do with importing.
std::set<std::string> imported_words(const Code& code) {
  std::set<std::string> words;
  const std::vector<Token> tokens = code.tokens();
  for (const Tokens statement : by_statement(tokens)) {
    const std::size_t begin = statement[0].offset;
    const std::string bare = code.bare.substr(begin, statement.back().end() - begin);
    const auto has_it = [&](const char* word) { return contains(bare, word); };
    if (std::ranges::any_of(std::array{"import", "require", "mod ", "sys.path", "from "}, has_it))
      words.merge(words_of(code.text.substr(begin, bare.size())));
  }
  return words;
}

std::vector<std::string> includes_of(const Code& code) {
  std::vector<std::string> includes;
  const std::vector<Token> tokens = code.tokens();
  for (const Tokens line : by_line(tokens)) {
    if (!begins_with(line, {"#", "include"}) || line.size() < 3) continue;
    if (line[2].kind == Token::Kind::literal) includes.emplace_back(line[2].inside());
    if (line[2].text != "<" || line.back().text != ">") continue;
    std::string name = code.text.substr(line[2].end(), line.back().offset - line[2].end());
    // <stack> is the library's, whatever program of that name lies beside the source.
    if (name.find_first_of("./") != name.npos) includes.push_back(std::move(name));
  }
  return includes;
}

// The units that Pascal source names, as written and in lower case.
std::set<std::string> used_units(const Code& code) {
  std::set<std::string> units;
  bool is_listed = false;
  for (const Token& token : code.tokens()) {
    is_listed = to_lower(token.text) == "uses" || (is_listed && token.text != ";");
    if (is_listed && token.is_word()) units.insert({std::string(token.text), to_lower(token.text)});
  }
  return units;
}

// C# nests its types in a namespace, and a Kotlin function may have no braces.
std::set<std::string> declared_names(const Code& code) {
  std::set<std::string> declared;
  std::string_view before;
  for (const Token& token : code.tokens()) {
    if (!token.is_word()) continue;
    if (is_among(before, "class struct interface enum object fun fn func function")) declared.emplace(token.text);
    before = token.text;
  }
  return declared;
}

}  // namespace

bool is_c_family(const Language* language) {
  return language == nullptr || has_extension(language, ".c") || has_extension(language, ".cpp");
}

bool is_taken_by_cpp(const Language* other, const Language& language) {
  return other != nullptr && is_c_family(other) && has_extension(&language, ".cpp");
}

bool is_python(const Language* language) {
  return has_extension(language, ".py") || has_extension(language, ".py2") || has_extension(language, ".pypy");
}

bool is_go(const Language* language) { return has_extension(language, ".go"); }

const Syntax& syntax_of(const Language* language) { return is_python(language) ? kPythonSyntax : kCSyntax; }

bool is_header_name(const fs::path& name) {
  static const std::set<std::string> extensions{".h", ".hpp", ".hh", ".hxx", ".inc", ".inl", ".tpp"};
  return extensions.contains(to_lower(name.extension().native()));
}

std::string included_name(const fs::path& path) {
  std::string stem = path.stem();
  const std::size_t bracket = stem.find_last_not_of("0123456789", stem.size() - 2);
  if (stem.ends_with(')') && bracket != stem.npos && bracket > 0 && stem[bracket] == '(') stem.resize(bracket);
  return to_lower(std::string(trim(stem)) + path.extension().native());
}

Code read_code(std::string_view source, const Language* language, std::string_view judge_macro) {
  Code code = without_comments(source, syntax_of(language));
  if (is_c_family(language)) drop_inactive_lines(code, tokenize(source, kCSyntax), judge_macro);
  return code;
}

std::set<std::string> words_of(std::string_view text) {
  std::set<std::string> words;
  for (const Token& token : tokenize(text, kPlainText)) {
    if (token.is_word()) words.emplace(token.text);
  }
  return words;
}

std::vector<Tokens> by_statement(Tokens tokens) {
  std::vector<Tokens> statements;
  auto first = tokens.begin();
  int depth = 0;
  for (auto token = first; token != tokens.end(); ++token) {
    if (token->text == "(") ++depth;
    if (token->text == ")" && depth > 0) --depth;
    const auto next = token + 1;
    if (next == tokens.end() || token->text == ";" || (next->line > token->line && depth == 0 && token->text != "\\"))
      statements.emplace_back(std::exchange(first, next), next);
  }
  return statements;
}

std::vector<Definition> definitions(const Code& code) {
  const std::string_view text = code.bare;
  std::vector<Definition> found;
  std::size_t head = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (depth == 0 && text[at] == '#') at = head = std::min(text.find('\n', at), text.size() - 1);
    if (text[at] == '{' && depth++ == 0) found.push_back({defined_name(text.substr(head, at - head)), at, text.size()});
    if (text[at] == '}' && depth == 1) found.back().end = at;
    if (text[at] == '}' && depth > 0) --depth;
    if (text[at] == '}' || text[at] == ';') head = at + 1;
  }
  std::erase_if(found, [](const Definition& definition) { return definition.name.empty(); });
  return found;
}

std::set<std::string> offered_names(const Code& code, const Language* language) {
  std::set<std::string> names = is_python(language) ? python_definitions(code) : declared_names(code);
  if (!is_python(language)) {
    for (Definition& definition : definitions(code)) names.insert(std::move(definition.name));
  }
  for (const char* name : {"main", "Main", "if", "for", "while", "require"}) names.erase(name);
  return names;
}

Outline outline(const Code& code, const Language* language) {
  Outline result;
  if (is_c_family(language)) {
    result.includes = includes_of(code);
  } else if (language->entry_is_class) {
    result.imports = words_of(code.bare);
    std::erase_if(result.imports, [](const std::string& word) { return to_lower(word[0]) == word[0]; });
    for (const std::string& name : declared_names(code)) result.imports.erase(name);
  } else {
    result.imports = has_extension(language, ".pas") ? used_units(code) : imported_words(code);
  }
  const bool is_csharp = has_extension(language, ".cs");
  if (is_c_family(language) || language->entry_is_class || is_go(language) || has_extension(language, ".rs") ||
      has_extension(language, ".kt") || is_csharp) {
    // Go's "package main" is no function.
    result.can_start = has_call(code.bare, is_csharp ? "Main" : "main");
  }
  return result;
}

}  // namespace gavel
