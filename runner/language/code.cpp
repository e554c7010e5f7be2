#include "runner/language/code.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

#include "runner/base/text.hpp"
#include "runner/language/python_text.hpp"

namespace gavel {
namespace {

bool has_extension(const Language* language, std::string_view extension) {
  return language != nullptr && std::ranges::count(language->extensions, extension) > 0;
}

std::vector<std::string> names_in(std::string_view text) {
  std::vector<std::string> names;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_word_character(text[at])) continue;
    if (at == 0 || !is_word_character(text[at - 1])) names.emplace_back();
    names.back() += text[at];
  }
  return names;
}

// Nothing for a condition that is more than one name or number, perhaps negated.
std::optional<bool> holds(std::string_view line, std::vector<std::string> names, const std::set<std::string>& macros) {
  std::erase(names, "defined");
  if (names.size() != 2) return std::nullopt;
  const bool negated = names[0] == "ifndef" || contains(line, "!");
  return negated != (is_digit(names[1][0]) ? names[1] != "0" : macros.contains(names[1]));
}

void drop_inactive_lines(Code& code, std::string_view judge_macro) {
  struct Branch {
    bool active = true;
    bool settled = false;  // an earlier branch was taken
  };
  std::set<std::string> macros{std::string(judge_macro), "__linux__", "__unix__", "__GNUC__", "__cplusplus"};
  std::vector<Branch> open;
  const std::string bare = code.bare;
  for (const std::string_view line : split_lines(bare)) {
    bool active = open.empty() || open.back().active;
    const std::vector<std::string> names = trim(line).starts_with('#') ? names_in(line) : std::vector<std::string>{};
    const std::string directive = names.empty() ? "" : names[0];
    if (directive.starts_with("if")) open.push_back({.settled = !active});
    if (!open.empty() && (directive.starts_with("if") || directive == "elif" || directive == "else")) {
      const std::optional<bool> value = directive == "else" ? true : holds(line, names, macros);
      // Where the condition is beyond us, its branch stays unless it looks like one for the author's own machine.
      const bool taken = value.value_or(!contains(line, "defined"));
      open.back() = {taken && !open.back().settled, open.back().settled || value.value_or(false)};
      active = false;
    } else if (directive == "endif" && !open.empty()) {
      open.pop_back();
    } else if (active && directive == "define" && names.size() > 1) {
      macros.insert(names[1]);
    }
    if (active) continue;
    const auto from = static_cast<std::size_t>(line.data() - bare.data());
    blank(code.text, from, from + line.size());
    blank(code.bare, from, from + line.size());
  }
}

// What the text before an opening brace names: "int solve(int n) ", "class Board ".
std::string defined_name(std::string_view head) {
  const std::size_t bracket = head.find('(');
  const std::vector<std::string> names = names_in(head.substr(0, bracket));
  if (bracket != head.npos) return names.empty() ? "" : names.back();
  const auto keyword = std::ranges::find_if(names, [](const std::string& name) {
    return name == "class" || name == "interface" || name == "enum" || name == "type" || name == "namespace";
  });
  return names.end() - keyword >= 2 ? keyword[1] : "";
}

// The words of each statement that has to do with importing. Brackets and backslashes join lines.
std::set<std::string> imported_words(const Code& code) {
  std::set<std::string> words;
  std::size_t begin = 0;
  int depth = 0;
  for (std::size_t at = 0; at <= code.bare.size(); ++at) {
    const char next = at < code.bare.size() ? code.bare[at] : '\n';
    depth = std::max(depth + (next == '(' ? 1 : next == ')' ? -1 : 0), 0);
    const std::string_view statement = std::string_view(code.bare).substr(begin, at - begin);
    const bool is_joined = depth > 0 || statement.ends_with('\\') || statement.ends_with("\\\r");
    if (next != ';' && (next != '\n' || (is_joined && at < code.bare.size()))) continue;
    const auto has_it = [&](const char* word) { return contains(statement, word); };
    if (std::ranges::any_of(std::array{"import", "require", "mod ", "sys.path", "from "}, has_it))
      words.merge(words_of(std::string_view(code.text).substr(begin, at - begin)));
    begin = at + 1;
  }
  return words;
}

std::vector<std::string> includes_of(const Code& code) {
  std::vector<std::string> includes;
  for (const std::string_view line : split_lines(code.text)) {
    if (!trim(line).starts_with('#') || !contains(line, "include")) continue;
    const std::vector<std::string> quoted = split(line, '"');
    if (quoted.size() == 3) includes.push_back(quoted[1]);
    const std::vector<std::string> bracketed = split(replace_all(line, ">", "<"), '<');
    // <stack> is the library's, whatever program of that name lies beside the source.
    if (bracketed.size() == 3 && bracketed[1].find_first_of("./") != std::string::npos)
      includes.push_back(bracketed[1]);
  }
  return includes;
}

// The units that Pascal source names, as written and in lower case.
std::set<std::string> used_units(std::string_view text) {
  const std::string lower = to_lower(text);
  const std::vector<std::size_t> clauses = find_word(lower, "uses");
  std::set<std::string> units;
  // A unit has two such clauses, and a comment in braces may hold the word.
  for (const std::size_t at : clauses | std::views::take(8)) {
    const std::string_view clause = text.substr(at, lower.find(';', at) - at);
    units.merge(words_of(clause));
    units.merge(words_of(to_lower(clause)));
  }
  return units;
}

// C# nests its types in a namespace, and a Kotlin function may have no braces.
std::set<std::string> declared_names(const Code& code) {
  const std::vector<std::string> names = names_in(code.bare);
  std::set<std::string> declared;
  for (std::size_t at = 1; at < names.size(); ++at) {
    const bool declares =
        contains(" class struct interface enum object fun fn func function ", " " + names[at - 1] + " ");
    if (declares) declared.insert(names[at]);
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
  Code code = without_comments(source, is_python(language));
  if (is_c_family(language)) drop_inactive_lines(code, judge_macro);
  return code;
}

std::set<std::string> words_of(std::string_view text) {
  const std::vector<std::string> names = names_in(text);
  return {names.begin(), names.end()};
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
    result.imports = has_extension(language, ".pas") ? used_units(code.bare) : imported_words(code);
  }
  const bool is_csharp = has_extension(language, ".cs");
  if (is_c_family(language) || language->entry_is_class || has_extension(language, ".go") ||
      has_extension(language, ".rs") || has_extension(language, ".kt") || is_csharp) {
    // Go's "package main" is no function.
    result.can_start = std::ranges::any_of(find_word(code.bare, is_csharp ? "Main" : "main"), [&](std::size_t at) {
      return trim(std::string_view(code.bare).substr(at + 4, 64)).starts_with('(');
    });
  }
  return result;
}

}  // namespace gavel
