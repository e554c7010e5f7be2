#include "runner/report/counterexample.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr std::size_t kShownLines = 40;
constexpr std::size_t kShownColumns = 200;

std::string quote_word(const std::string& word) {
  const auto is_plain = [](char c) {
    return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || contains("_-./,:=+", {&c, 1});
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  if (printable(word) == word) return "'" + replace_all(word, "'", R"('\'')") + "'";
  std::string escaped = "$'";
  for (const char c : word)
    escaped += is_plain(c) ? std::string(1, c) : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
  return escaped + "'";
}

}  // namespace

std::string text_block(std::string_view heading, std::string_view content, const Style& style) {
  std::string block = style.bold(heading) + "\n";
  const std::vector<std::string_view> lines = split_lines(content);
  if (lines.empty()) block += style.faint("(nothing)") + "\n";
  for (std::size_t i = 0; i < std::min(lines.size(), kShownLines); ++i)
    block += excerpt(lines[i], kShownColumns) + "\n";
  if (lines.size() > kShownLines)
    block += style.faint("(and " + plural(lines.size() - kShownLines, "more line") + ")") + "\n";
  return block + "\n";
}

std::string cause_block(const Cause& cause, const Style& style, std::size_t indent, const std::string& label) {
  std::string block =
      style.paragraph(printable((label.empty() ? label_of(cause) : label) + ": " + describe(cause)), indent);
  if (cause.line == 0) return block;
  return block + std::string(indent + 2, ' ') + style.faint(fmt::format("{} | ", cause.line)) + printable(cause.code) +
         "\n";
}

std::string pasteable_command(const std::vector<std::string>& words) {
  std::vector<std::string> quoted(words.size());
  std::ranges::transform(words, quoted.begin(), quote_word);
  return join(quoted, " ");
}

std::string draft_block(std::string_view origin, std::string_view text, const Style& style) {
  return text_block("The input's form, as a guess from " + std::string(origin), text, style);
}

}  // namespace gavel
