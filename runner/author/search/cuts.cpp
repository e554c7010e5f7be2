#include "runner/author/search/cuts.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>

#include "runner/base/text.hpp"

namespace gavel {
namespace {

// These bound the list for a large input. As it shrinks, the finer cuts come within them.
constexpr std::size_t kMostRunsPerLength = 32;
constexpr std::size_t kMostLinesLookedAt = 100;
constexpr std::size_t kMostTokensOnALine = 100;
// A line with more tokens than this is data, not a header that holds counts.
constexpr std::size_t kLongestHeader = 4;

using Views = std::vector<std::string_view>;

std::optional<long long> as_integer(std::string_view token) {
  long long value = 0;
  const auto [end, error] = std::from_chars(token.begin(), token.end(), value);
  return error == std::errc() && end == token.end() ? std::optional(value) : std::nullopt;
}

Views tokens_of(std::string_view line) {
  Views tokens;
  while (!(line = trim(line)).empty()) {
    tokens.push_back(line.substr(0, std::ranges::find_if(line, is_space) - line.begin()));
    line.remove_prefix(tokens.back().size());
  }
  return tokens;
}

// Calls visit(first, length) for runs of half the items, then a quarter, and so on down to single ones.
template <typename Visit>
void for_runs(std::size_t count, Visit visit) {
  for (std::size_t length = (count + 1) / 2; length > 0; length = length == 1 ? 0 : (length + 1) / 2) {
    // From the end, where a header is least likely to be. Short runs are tried at every position.
    const std::size_t step = count <= kMostRunsPerLength ? 1 : length;
    for (std::size_t run = 0; run < kMostRunsPerLength && run * step + length <= count; ++run) {
      visit(count - run * step - length, length);
    }
  }
}

class Lister {
 public:
  explicit Lister(std::string_view text) : text_(text), lines_(split_lines(text)) {
    for (const std::string_view line : lines_) tokens_.push_back(tokens_of(line));
  }

  std::vector<Cut> list() {
    for_runs(lines_.size(), [&](std::size_t first, std::size_t count) {
      const std::size_t end = first + count < lines_.size() ? offset(lines_[first + count]) : text_.size();
      const Cut cut{{offset(lines_[first]), end - offset(lines_[first])}};
      add_with_counts(cut, first, count);
      // A case of several lines, which the first number counts as one.
      if (count > 1 && first > 0) add_lowering(cut, tokens_[0], 1);
    });
    const std::size_t looked_at = std::min(lines_.size(), kMostLinesLookedAt);
    for (std::size_t line = 0; line < looked_at; ++line) cut_tokens(line);
    for (std::size_t line = 0; line < looked_at; ++line) cut_characters(line);
    for (std::size_t line = 0; line < looked_at; ++line) lower_numbers(line);
    return std::move(cuts_);
  }

 private:
  std::size_t offset(std::string_view part) const { return part.data() - text_.data(); }

  // Adds the cut once for each of these tokens that can be lowered by `amount`.
  void add_lowering(const Cut& cut, std::span<const std::string_view> tokens, std::size_t amount) {
    const std::size_t first_splice = std::ranges::min(cut, {}, &Splice::start).start;
    for (const std::string_view token : tokens.first(std::min(tokens.size(), kLongestHeader))) {
      const std::optional<long long> value = as_integer(token);
      if (!value || *value < static_cast<long long>(amount) || offset(token) + token.size() > first_splice) continue;
      cuts_.push_back(cut);
      cuts_.back().push_back({offset(token), token.size(), std::to_string(*value - static_cast<long long>(amount))});
    }
  }

  // The count may be on the first line, or on the nearest header above: a line shaped unlike the one that is cut.
  void add_with_counts(const Cut& cut, std::size_t line, std::size_t amount) {
    cuts_.push_back(cut);
    add_lowering(cut, tokens_[0], amount);
    if (line > 0) add_lowering(cut, std::span(tokens_[line]).first(tokens_[line].empty() ? 0 : 1), amount);
    std::size_t header = line;
    while (header > 0 && shape(header) == shape(line)) --header;
    if (header > 0) add_lowering(cut, tokens_[header], amount);
    if (line > 1 && header != line - 1 && line < kMostLinesLookedAt) add_lowering(cut, tokens_[line - 1], amount);
  }

  std::pair<std::size_t, bool> shape(std::size_t line) const {
    return {tokens_[line].size(), !tokens_[line].empty() && as_integer(tokens_[line].front())};
  }

  // Adds the cut for one line, and again for the run of like lines that it starts: a column of a table or a grid.
  template <typename MakeSplice, typename Alike>
  void add_for_line_and_column(std::size_t line, std::size_t amount, MakeSplice splice_of, Alike alike) {
    Cut cut{splice_of(line)};
    add_with_counts(cut, line, amount);
    if (line > 1 && alike(line - 1)) return;
    for (std::size_t next = line + 1; next < lines_.size() && alike(next); ++next) cut.push_back(splice_of(next));
    if (cut.size() > 1) add_with_counts(cut, line, amount);
  }

  void cut_tokens(std::size_t line) {
    const std::size_t count = tokens_[line].size();
    if (count < 2) return;
    for_runs(count, [&](std::size_t first, std::size_t length) {
      // The run goes with the blank after it or, at the end of the line, with the one before it.
      const auto splice_of = [&](std::size_t at) -> Splice {
        const Views& tokens = tokens_[at];
        const auto end_of = [&](std::size_t i) { return offset(tokens[i]) + tokens[i].size(); };
        if (first + length < count)
          return {offset(tokens[first]), offset(tokens[first + length]) - offset(tokens[first])};
        return {end_of(first - 1), end_of(count - 1) - end_of(first - 1)};
      };
      add_for_line_and_column(line, length, splice_of, [&](std::size_t at) { return tokens_[at].size() == count; });
    });
  }

  void cut_characters(std::size_t line) {
    if (tokens_[line].empty()) return;
    const std::string_view word = tokens_[line].back();
    if (word.size() < 2) return;
    for_runs(word.size(), [&](std::size_t first, std::size_t length) {
      add_for_line_and_column(
          line, length, [&](std::size_t at) { return Splice{offset(tokens_[at].back()) + first, length}; },
          [&](std::size_t at) {
            return tokens_[at].size() == tokens_[line].size() && tokens_[at].back().size() == word.size();
          });
    });
  }

  void lower_numbers(std::size_t line) {
    for (const std::string_view token :
         std::span(tokens_[line]).first(std::min(tokens_[line].size(), kMostTokensOnALine))) {
      const std::optional<long long> value = as_integer(token);
      if (!value || *value == 0) continue;
      const long long sign = *value > 0 ? 1 : -1;
      std::vector<long long> lower{0, sign, *value / 2, *value - *value / 8, *value - sign};
      std::erase(lower, *value);
      lower.erase(std::unique(lower.begin(), lower.end()), lower.end());
      for (const long long number : lower) cuts_.push_back({{offset(token), token.size(), std::to_string(number)}});
    }
  }

  std::string_view text_;
  Views lines_;
  std::vector<Views> tokens_;
  std::vector<Cut> cuts_;
};

}  // namespace

std::vector<Cut> list_cuts(std::string_view text) { return Lister(text).list(); }

std::string apply_cut(std::string_view text, Cut cut) {
  std::ranges::sort(cut, {}, &Splice::start);
  std::string result;
  std::size_t done = 0;
  for (const Splice& splice : cut) {
    result.append(text.substr(done, splice.start - done)).append(splice.replacement);
    done = splice.start + splice.length;
  }
  return result.append(text.substr(done));
}

}  // namespace gavel
