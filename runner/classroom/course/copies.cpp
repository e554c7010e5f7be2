#include "runner/classroom/course/copies.hpp"

#include <algorithm>
#include <set>

#include "runner/base/hash.hpp"
#include "runner/base/text.hpp"
#include "runner/program/source/outline.hpp"

namespace gavel {
namespace {

// Below this, people who work alone often write the same program; see docs/classes.md.
constexpr std::size_t kFewestTokens = 80;

// Any other name may have been changed. If one of these differs, so does the program.
bool is_fixed_word(const std::string& word) {
  static const std::vector<std::string> list = split_words(
      "and as auto bool boolean break byte case catch char class const continue def del do double elif else enum "
      "except "
      "false False final float fn for from func function if import in int is lambda let long loop match mut new None "
      "not "
      "null nullptr or pass private public range return short signed static string String struct switch throw true "
      "True "
      "try unsigned var void while with yield abs append cin cout deque dict fgets getchar getline input len list "
      "malloc "
      "map max min nextInt nextLine nextLong pair pop print printf println push push_back puts queue reversed scanf "
      "set sort "
      "sorted split sqrt stack str strlen sum vector");
  static const std::set<std::string> words(list.begin(), list.end());
  return words.contains(word);
}

struct TokenLine {
  std::vector<std::string> tokens;
  std::size_t indent = 0;
};

// Everyone has imports, and Python's docstrings are comments.
bool is_boilerplate(Tokens line) {
  const auto begins = [&](std::string_view word) { return line[0].text == word; };
  return begins_with(line, {"#", "include"}) || line[0].text.starts_with(R"(""")") || line[0].text.starts_with("'''") ||
         std::ranges::any_of(std::array{"import", "from", "using", "package"}, begins);
}

std::vector<TokenLine> lines_of(const SourceFile& file, const std::string& encoding, const Languages& languages) {
  const Language* language = languages.of_file(file.name);
  if (language == nullptr && !is_header_name(file.name)) return {};
  const std::string source = decode_source(file.content, encoding);
  const std::vector<Token> tokens = tokenize(source, syntax_of(language));
  std::vector<TokenLine> lines;
  for (const Tokens line : by_line(tokens)) {
    if (is_boilerplate(line)) continue;
    lines.push_back({.indent = is_python(language) ? line[0].offset - (source.rfind('\n', line[0].offset) + 1) : 0});
    for (const Token& token : line) lines.back().tokens.emplace_back(token.text);
  }
  return lines;
}

// Each name becomes the number of its first use. Python's blocks count, whatever their width.
std::string shape_of(const std::vector<TokenLine>& lines) {
  std::map<std::string, std::size_t> numbers;
  std::vector<std::size_t> indents{0};
  std::string shape;
  int brackets = 0;
  for (const TokenLine& line : lines) {
    if (brackets == 0 && line.indent > indents.back()) indents.push_back(line.indent);
    for (; brackets == 0 && line.indent < indents.back(); indents.pop_back()) shape += "\n";
    for (const std::string& token : line.tokens) {
      brackets += token.size() > 1 ? 0 : contains("([{", token) ? 1 : contains(")]}", token) ? -1 : 0;
      const bool is_name = is_word_character(token[0]) && !is_digit(token[0]) && !is_fixed_word(token);
      shape += (is_name ? "$" + std::to_string(numbers.try_emplace(token, numbers.size()).first->second) : token) + " ";
    }
  }
  return sha256(shape);
}

}  // namespace

std::vector<Copies> find_copies(const Results& results, const std::string& problem,
                                const std::vector<SourceFile>& starter, const Languages& languages) {
  std::set<std::vector<std::string>> given;
  for (const SourceFile& file : starter) {
    for (TokenLine& line : lines_of(file, Submission().encoding, languages)) given.insert(std::move(line.tokens));
  }
  std::map<std::multiset<std::string>, Copies> by_shape;
  for (std::size_t index = 0; index < results.submissions.size(); ++index) {
    const Submission& submission = results.submissions[index].submission;
    if (submission.problem != problem || submission.snapshot->size > mib(1)) continue;
    std::multiset<std::string> shapes;
    std::size_t own = 0;
    for (const SourceFile& file : submission.snapshot->files) {
      const std::vector<TokenLine> lines = lines_of(file, submission.encoding, languages);
      if (!lines.empty()) shapes.insert(shape_of(lines));
      for (const TokenLine& line : lines) own += given.contains(line.tokens) ? 0 : line.tokens.size();
    }
    Copies& copies = by_shape[shapes];
    // One person's attempts are no copies, and neither is a team's one program.
    const bool is_known = std::ranges::any_of(copies.submissions, [&](std::size_t other) {
      const Submission& first = results.submissions[other].submission;
      return first.path == submission.path || (first.contestant == submission.contestant && first.id == submission.id);
    });
    copies.tokens = copies.submissions.empty() ? own : std::min(copies.tokens, own);
    if (!is_known) copies.submissions.push_back(index);
  }
  std::vector<Copies> found;
  for (auto& [shape, copies] : by_shape) {
    if (copies.submissions.size() > 1 && copies.tokens >= kFewestTokens) found.push_back(std::move(copies));
  }
  std::ranges::sort(found, {}, &Copies::submissions);
  return found;
}

}  // namespace gavel
