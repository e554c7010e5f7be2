#include "runner/model/rules/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/model/rules/judges.hpp"
#include "runner/model/rules/picking.hpp"

namespace gavel {
namespace {

constexpr int kEnd = -1;
constexpr std::size_t kLongestNumber = 4096;
constexpr std::size_t kShownBytes = 40;

bool ends_token(int c) { return c == kEnd || is_space(static_cast<char>(c)); }

// A position in a file, with a window of the file around it.
class Cursor {
 public:
  explicit Cursor(int file) : file_(file) {
    if (ahead().starts_with(kByteOrderMark)) offset = kByteOrderMark.size();
    start_ = token = offset;
  }

  // What follows; empty only at the end of the file.
  std::string_view ahead() {
    if (offset - window_start_ >= window_size_) {
      const ssize_t count =
          TEMP_FAILURE_RETRY(pread(file_, window_.data(), window_.size(), static_cast<off_t>(offset)));
      if (count < 0) throw_errno("cannot read a file to compare");
      window_start_ = offset;
      window_size_ = count;
    }
    return {window_.data() + (offset - window_start_), window_size_ - (offset - window_start_)};
  }

  int peek() {
    const std::string_view bytes = ahead();
    return bytes.empty() ? kEnd : static_cast<unsigned char>(bytes.front());
  }

  // The white space from here on.
  struct Gap {
    std::uint64_t line_ends = 0;
    std::uint64_t last_line = 0;  // where the line starts on which it ends
    bool ends_file = false;
    bool has_blanks = false;  // and not only line ends
  };

  Gap skip_gap() {
    Gap gap{.last_line = offset};
    for (int c = peek(); c != kEnd && ends_token(c); c = peek()) {
      ++offset;
      if (c == '\n') gap = {gap.line_ends + 1, offset, false, gap.has_blanks};
      gap.has_blanks |= c != '\n' && c != '\r';
    }
    token = offset;
    gap.ends_file = peek() == kEnd;
    return gap;
  }

  // Whether only white space lies between the start of a line and `place`.
  bool is_at_line_start(std::uint64_t place) const {
    std::array<char, 256> block{};
    while (place > start_) {
      const std::size_t count = std::min<std::uint64_t>(block.size(), place - start_);
      place -= count;
      if (pread(file_, block.data(), count, static_cast<off_t>(place)) < 0)
        throw_errno("cannot read a file to compare");
      for (std::size_t at = count; at-- > 0;) {
        if (block[at] == '\n' || !is_space(block[at])) return block[at] == '\n';
      }
    }
    return true;
  }

  // Moves to `from`, and reads on to the end of the token, but at most `limit` bytes.
  std::string read_token(std::uint64_t from, std::size_t limit) {
    std::string text;
    for (offset = from; text.size() < limit && !ends_token(peek()); ++offset) text += static_cast<char>(peek());
    return text;
  }

  std::uint64_t offset = 0;
  std::uint64_t token = 0;  // where the token that `offset` is in, or just behind, starts

 private:
  int file_;
  std::uint64_t start_ = 0;
  std::uint64_t window_start_ = 0;
  std::size_t window_size_ = 0;
  std::array<char, 64 << 10> window_;
};

std::size_t common_length(std::string_view a, std::string_view b) {
  const std::size_t size = std::min(a.size(), b.size());
  std::size_t length = 0;
  while (length + 8 <= size && std::memcmp(a.data() + length, b.data() + length, 8) == 0) length += 8;
  while (length < size && a[length] == b[length]) ++length;
  return length;
}

// Most of a right output is the answer byte for byte, and that needs no tokens.
void skip_identical(Cursor& output, Cursor& answer) {
  while (true) {
    const std::string_view bytes = output.ahead();
    const std::size_t length = common_length(bytes, answer.ahead());
    if (length == 0) return;
    std::size_t token = length;
    while (token > 0 && !is_space(bytes[token - 1])) --token;
    for (Cursor* cursor : {&output, &answer}) {
      if (token > 0) cursor->token = cursor->offset + token;
      cursor->offset += length;
    }
  }
}

// On success, both cursors are behind the numbers.
bool numbers_agree(Cursor& output, Cursor& answer, const Comparison& comparison) {
  const auto got = parse_number(output.read_token(output.token, kLongestNumber));
  const auto expected = parse_number(answer.read_token(answer.token, kLongestNumber));
  if (!got || !expected || !ends_token(output.peek()) || !ends_token(answer.peek())) return false;
  const double error = std::abs(*got - *expected);
  // "1e3" is 1000, but a double cannot tell longer numbers apart.
  if (comparison.only_numbers && error == 0 &&
      std::max(output.offset - output.token, answer.offset - answer.token) < 16)
    return true;
  return std::isfinite(error) &&
         (error <= comparison.absolute_tolerance.value_or(-1) ||
          (comparison.relative_tolerance && error <= *comparison.relative_tolerance * std::abs(*expected)));
}

struct Place {
  std::uint64_t line = 1;
  std::uint64_t tokens_before = 0;  // on that line
  std::uint64_t last_token_line = 0;
};

// Counting lines only once a difference is found keeps the comparison itself fast.
Place find_place(int file, std::uint64_t offset) {
  Place place;
  bool in_token = false;
  for (Cursor cursor(file); cursor.offset < offset && cursor.peek() != kEnd;) {
    const std::string_view bytes = cursor.ahead().substr(0, offset - cursor.offset);
    for (const char c : bytes) {
      if (c == '\n') place = {place.line + 1, 0, place.last_token_line};
      if (!in_token && !is_space(c)) place = {place.line, place.tokens_before + 1, place.line};
      in_token = !is_space(c);
    }
    cursor.offset += bytes.size();
  }
  return place;
}

// The token in quotes. A long one is shown around its first `same` bytes' end, where it starts to differ.
std::string quote(Cursor& cursor, std::uint64_t same) {
  cursor.offset = cursor.token + (same > kShownBytes - 10 ? same - 10 : 0);
  while ((cursor.peek() & 0xC0) == 0x80 && cursor.offset < cursor.token + same) ++cursor.offset;
  const bool cut = cursor.offset > cursor.token;
  return fmt::format("\"{}{}\"", cut ? "…" : "",
                     excerpt(cursor.read_token(cursor.offset, 8 * kShownBytes + 1), kShownBytes));
}

std::string name_character(int c) {
  if (c == kEnd) return "the end of the output";
  if (c == ' ') return "a space";
  if (c == '\n') return "a line end";
  return "\"" + printable(std::string(1, static_cast<char>(c))) + "\"";
}

class Comparer {
 public:
  Comparer(int output, int answer) : output_file_(output), answer_file_(answer), output_(output), answer_(answer) {}

  std::optional<Difference> run(const Comparison& comparison) {
    const bool tolerant = comparison.absolute_tolerance || comparison.relative_tolerance || comparison.only_numbers;
    while (true) {
      skip_identical(output_, answer_);
      const int got = output_.peek();
      const int expected = answer_.peek();
      if (got == kEnd && expected == kEnd) return std::nullopt;
      const std::uint64_t same = output_.offset - output_.token;
      const auto is_blank = [](int c) { return c != kEnd && ends_token(c); };
      if (same > 0 ? ends_token(got) && ends_token(expected) : is_blank(got) || is_blank(expected)) {
        if (comparison.space_change_sensitive) return spacing_difference(got, expected);
        if (auto difference = pass_gaps(comparison.layout, got, expected)) return difference;
      } else if (!comparison.case_sensitive && got != kEnd && expected != kEnd &&
                 to_lower(static_cast<char>(got)) == to_lower(static_cast<char>(expected))) {
        ++output_.offset;
        ++answer_.offset;
      } else if (tolerant && numbers_agree(output_, answer_, comparison)) {
        continue;
      } else {
        return token_difference(same);
      }
    }
  }

 private:
  // For white space that differs, from the characters `got` and `expected` on.
  std::optional<Difference> pass_gaps(Comparison::Layout layout, int got, int expected) {
    using enum Comparison::Layout;
    const std::array starts{output_.offset, answer_.offset};
    const auto move_to = [&](std::uint64_t in_output, std::uint64_t in_answer) {
      output_.token = output_.offset = in_output;
      answer_.token = answer_.offset = in_answer;
    };
    if (layout == whole_lines && (got == '\r' || expected == '\r')) {
      move_to(starts[0] + (got == '\r' ? 1 : 0), starts[1] + (expected == '\r' ? 1 : 0));
      return std::nullopt;
    }
    const Cursor::Gap ours = output_.skip_gap();
    const Cursor::Gap theirs = answer_.skip_gap();
    // If only one file ends, the token that is left over is the better reason.
    if (layout == tokens || ours.ends_file != theirs.ends_file) return std::nullopt;
    if (ours.ends_file && (layout != whole_lines || (!ours.has_blanks && !theirs.has_blanks))) return std::nullopt;
    if (layout == nonempty_lines) {
      const bool same = (ours.line_ends > 0) == (theirs.line_ends > 0) || output_.is_at_line_start(starts[0]);
      return same ? std::nullopt : std::optional(line_difference(ours.line_ends, starts));
    }
    if (layout != whole_lines && ours.line_ends != theirs.line_ends) {
      return line_difference(ours.line_ends > theirs.line_ends ? 1 : 0, starts);
    }
    if (layout == line_tokens) return std::nullopt;
    if (layout == lines && ours.line_ends > 0) {
      move_to(ours.last_line, theirs.last_line);  // the indentation counts
      return std::nullopt;
    }
    move_to(starts[0], starts[1]);
    return spacing_difference(got, expected);
  }

  // Both cursors are at the tokens after the gaps, which began at `starts`.
  Difference line_difference(std::uint64_t extra_line_ends, const std::array<std::uint64_t, 2>& starts) {
    const std::uint64_t line = find_place(output_file_, starts[0]).line;
    const std::string next = quote(answer_, 0);
    return {fmt::format("line {}: expected {} (lines count in this problem)", line,
                        extra_line_ends > 0 ? next + ", got a line end" : "a line end before " + next),
            line, find_place(answer_file_, starts[1]).line, starts[0], starts[1]};
  }

  Difference spacing_difference(int got, int expected) const {
    const std::uint64_t line = find_place(output_file_, output_.offset).line;
    return {fmt::format("line {}: expected {}, got {} (spacing counts in this problem)", line, name_character(expected),
                        name_character(got)),
            line, find_place(answer_file_, answer_.offset).line, output_.offset, answer_.offset};
  }

  Difference token_difference(std::uint64_t same) {
    const Place place = find_place(output_file_, output_.token);
    Difference difference{{}, place.line, find_place(answer_file_, answer_.token).line, output_.token, answer_.token};
    const std::string where = place.tokens_before == 0
                                  ? fmt::format("line {}", place.line)
                                  : fmt::format("line {}, token {}", place.line, place.tokens_before + 1);
    if (output_.read_token(output_.token, 1).empty()) {
      difference.message = place.last_token_line == 0 ? "no output; expected " + quote(answer_, 0)
                                                      : fmt::format("the output ends on line {}; expected {} next",
                                                                    place.last_token_line, quote(answer_, 0));
    } else if (answer_.read_token(answer_.token, 1).empty()) {
      difference.message = where + ": expected the end of the output, got " + quote(output_, 0);
    } else {
      difference.message = where + ": expected " + quote(answer_, same) + ", got " + quote(output_, same);
    }
    return difference;
  }

  int output_file_;
  int answer_file_;
  Cursor output_;
  Cursor answer_;
};

std::string_view without_mark(std::string_view text) {
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

// The judge's rule gives the verdict. The nearest of our own comparisons says more of the cause, if it sees one.
// It also decides where the rule would reject the answer itself.
std::optional<Difference> compare_as_judge(int output, int answer, const Comparison& comparison) {
  const std::string ours = read_whole(output);
  const std::string theirs = read_whole(answer);
  if (without_mark(ours) == without_mark(theirs)) return std::nullopt;
  const auto mismatch_in = [&](std::string_view text) {
    return judges::rule_named(comparison.judge)(
        without_mark(text), without_mark(theirs),
        {comparison.absolute_tolerance.value_or(-1), comparison.relative_tolerance.value_or(-1)});
  };
  const judges::Result mismatch = mismatch_in(ours);
  if (!mismatch) return std::nullopt;
  std::optional<Difference> nearest = Comparer(output, answer).run(comparison);
  if (nearest || mismatch_in(theirs)) return nearest;
  const auto shown = [](std::string_view part) { return excerpt(part.substr(0, 8 * kShownBytes), kShownBytes); };
  const std::uint64_t in_output = mismatch->got.data() - ours.data();
  const std::uint64_t in_answer = mismatch->wanted.data() - theirs.data();
  const std::uint64_t line = find_place(output, in_output).line;
  const std::string cause =
      split_words(mismatch->got) == split_words(mismatch->wanted)
          ? "the spacing or the line ends differ from the answer's"
          : fmt::format(R"(expected "{}", got "{}")", shown(mismatch->wanted), shown(mismatch->got));
  return Difference{fmt::format("line {}: {} (as {} compares)", line, cause, comparison.judge), line,
                    find_place(answer, in_answer).line, in_output, in_answer};
}

}  // namespace

std::optional<Difference> compare_output(int output, int answer, const Comparison& comparison) {
  if (!comparison.judge.empty()) return compare_as_judge(output, answer, comparison);
  if (!comparison.picks()) return Comparer(output, answer).run(comparison);
  const Fd ours = sealed_file(picked_from(read_whole(output), comparison));
  const Fd theirs = sealed_file(picked_from(read_whole(answer), comparison));
  std::optional<Difference> difference = Comparer(ours.get(), theirs.get()).run(comparison);
  if (!difference) return std::nullopt;
  difference->output_offset = std::min(difference->output_offset, size_of(output).count);
  difference->answer_offset = std::min(difference->answer_offset, size_of(answer).count);
  if (difference->message.starts_with("no output") && size_of(output).count > 0)
    difference->message.replace(0, difference->message.find(';'), "nothing in the output can be compared");
  difference->message += comparison.only_numbers ? " (only numbers count)" : " (only what the pattern matches counts)";
  return difference;
}

}  // namespace gavel
