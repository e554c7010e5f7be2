// The data is two bytes of settings, an output, a NUL, and an answer. The comparison must agree with a plain one that
// holds every token in memory.

#include "runner/model/rules/compare.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>

#include "runner/base/descriptors.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

// The size of the comparison's window on a file, and of the longest token that it takes for a number.
constexpr std::size_t kWindow = 64 << 10;
constexpr std::size_t kLongestPlainNumber = 4096;

struct Token {
  std::string_view gap;   // before it
  std::string_view text;  // empty for the last, which stands for the end
};

std::vector<Token> tokens_of(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const auto take = [&](std::size_t end) {
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(taken.size());
    return taken;
  };
  std::vector<Token> tokens;
  do {
    const std::string_view gap = take(text.find_first_not_of(" \t\n\v\f\r"));
    tokens.push_back({gap, take(text.find_first_of(" \t\n\v\f\r"))});
  } while (!tokens.back().text.empty());
  return tokens;
}

// NaN, which is close to nothing, unless it is a finite decimal number.
double value_of(std::string_view token) {
  if (token.empty() || token.size() > kLongestPlainNumber || token.find_first_not_of("0123456789+-.eE") != token.npos)
    return NAN;
  const std::string text(token);
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return *end == '\0' && std::isfinite(value) ? value : NAN;
}

bool match(std::string_view got, std::string_view wanted, const Comparison& comparison) {
  if (got == wanted || (!comparison.case_sensitive && to_lower(got) == to_lower(wanted))) return true;
  const double error = std::abs(value_of(got) - value_of(wanted));
  return error <= comparison.absolute_tolerance.value_or(NAN) ||
         error <= comparison.relative_tolerance.value_or(NAN) * std::abs(value_of(wanted));
}

// Whether the layout lets one gap stand for the other.
bool gaps_fit(std::string_view got, std::string_view wanted, Comparison::Layout layout, bool is_first, bool is_last) {
  using enum Comparison::Layout;
  const auto before_line_ends = [](std::string_view gap) { return gap.substr(0, gap.find_last_not_of('\n') + 1); };
  const auto last_line = [](std::string_view gap) { return gap.substr(gap.rfind('\n') + 1); };
  if (layout == whole_lines) return is_last ? before_line_ends(got) == before_line_ends(wanted) : got == wanted;
  if (layout == tokens || is_last) return true;
  if (layout == nonempty_lines) return is_first || contains(got, "\n") == contains(wanted, "\n");
  return std::ranges::count(got, '\n') == std::ranges::count(wanted, '\n') &&
         (layout == line_tokens || last_line(got) == last_line(wanted));
}

// Where in the output the first token or gap that differs is, to the byte.
std::optional<std::size_t> compare_plainly(std::string_view output, std::string_view answer,
                                           const Comparison& comparison) {
  const std::vector<Token> got = tokens_of(output);
  const std::vector<Token> wanted = tokens_of(answer);
  for (std::size_t i = 0; i < got.size(); ++i) {
    if (comparison.space_change_sensitive && got[i].gap != wanted[i].gap)
      return std::ranges::mismatch(got[i].gap, wanted[i].gap).in1 - output.begin();
    if (!match(got[i].text, wanted[i].text, comparison)) return got[i].text.begin() - output.begin();
    if (!gaps_fit(got[i].gap, wanted[i].gap, comparison.layout, i == 0, got[i].text.empty()))
      return got[i].gap.begin() - output.begin();
  }
  return std::nullopt;
}

std::uint64_t line_at(std::string_view text, std::uint64_t offset) {
  assert(offset <= text.size());
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

void check_comparison(std::string_view output, std::string_view answer, const Comparison& comparison) {
  const Fd output_file = sealed_file(output);
  const Fd answer_file = sealed_file(answer);
  assert(!compare_output(output_file.get(), output_file.get(), comparison));

  const auto difference = compare_output(output_file.get(), answer_file.get(), comparison);
  const auto expected = compare_plainly(output, answer, comparison);
  // That layout overlooks a carriage return even inside a token, which the plain comparison cannot.
  const bool is_modelled =
      comparison.layout != Comparison::Layout::whole_lines || !(contains(output, "\r") || contains(answer, "\r"));
  assert(!is_modelled || difference.has_value() == expected.has_value());
  if (!difference) return;
  assert(comparison.layout != Comparison::Layout::tokens || difference->output_offset == *expected);
  assert(difference->output_line == line_at(output, difference->output_offset));
  assert(difference->answer_line == line_at(answer, difference->answer_offset));
  assert(printable(difference->message) == difference->message && display_width(difference->message) < 160);
}

}  // namespace
}  // namespace gavel

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view text(data, size);
  const std::size_t cut = text.find('\0', 2);
  if (cut == text.npos) return -1;
  const auto settings = static_cast<unsigned char>(text[0]);
  gavel::Comparison comparison{.case_sensitive = (settings & 1) != 0, .space_change_sensitive = (settings & 2) != 0};
  if ((settings & 4) != 0) comparison.absolute_tolerance = 0.01;
  if ((settings & 8) != 0) comparison.relative_tolerance = 0.01;
  if (!comparison.space_change_sensitive)
    comparison.layout = static_cast<gavel::Comparison::Layout>(static_cast<unsigned char>(text[1]) % 5);
  // Some settings put the edge of the window a few bytes into both texts.
  const std::string padding(settings >> 4 == 15 ? gavel::kWindow - 8 : 0, '\n');
  gavel::check_comparison(padding + std::string(text.substr(2, cut - 2)), padding + std::string(text.substr(cut + 1)),
                          comparison);
  return 0;
}
