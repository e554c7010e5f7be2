#include "runner/course/copies.hpp"

#include <algorithm>
#include <set>

#include "runner/base/hash.hpp"
#include "runner/base/text.hpp"
#include "runner/language/code.hpp"

namespace gavel {
namespace {

// Below this, people who work alone often write the same program; see docs/course.md.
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

using Tokens = std::vector<std::string>;

// Of a line that has no comments. A literal is one token.
Tokens tokens_in(std::string_view text, std::string_view bare) {
  Tokens tokens;
  for (std::size_t at = 0; at < bare.size();) {
    std::size_t end = at + 1;
    while (is_word_character(bare[at]) && end < bare.size() && is_word_character(bare[end])) ++end;
    if (bare[at] == '"' || bare[at] == '\'') end = std::min(bare.find(bare[at], end), bare.size() - 1) + 1;
    if (!is_space(bare[at])) tokens.emplace_back(text.substr(at, end - at));
    at = end;
  }
  return tokens;
}

struct TokenLine {
  Tokens tokens;
  std::size_t indent = 0;
};

// Without imports, which everyone has, and without Python's docstrings.
std::vector<TokenLine> token_lines(const std::string& source, bool python) {
  const Code code = without_comments(source, python);
  std::vector<TokenLine> lines;
  for (const std::string_view bare : split_lines(code.bare)) {
    const std::string_view start = trim(bare);
    const auto begins = [&](std::string_view word) { return start.starts_with(word); };
    if (start.empty() ||
        std::ranges::any_of(std::array{"#include", "import ", "from ", "using ", "package ", R"(""")", "'''"}, begins))
      continue;
    lines.push_back({tokens_in(std::string_view(code.text).substr(bare.data() - code.bare.data(), bare.size()), bare),
                     python ? static_cast<std::size_t>(start.data() - bare.data()) : 0});
  }
  return lines;
}

std::vector<TokenLine> lines_of(const SourceFile& file, const std::string& encoding, const Languages& languages) {
  const Language* language = languages.of_file(file.name);
  if (language == nullptr && !is_header_name(file.name)) return {};
  return token_lines(decode_source(file.content, encoding), is_python(language));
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
  std::set<Tokens> given;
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
