#include "runner/judge/evidence/excerpt.hpp"

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr std::size_t kWindow = 16 << 10;
constexpr std::size_t kBesideMark = 40;
constexpr std::size_t kLinesBefore = 4;
constexpr std::size_t kLinesAfter = 6;
constexpr std::size_t kLongestText = 1536;

std::string read_at(int file, std::uint64_t offset, std::size_t size) {
  std::string bytes(size, '\0');
  const ssize_t count = TEMP_FAILURE_RETRY(pread(file, bytes.data(), size, static_cast<off_t>(offset)));
  if (count < 0) throw_errno("cannot read a file to show");
  bytes.resize(count);
  return bytes;
}

std::string start_of(std::string_view text, std::size_t size) {
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text.size() <= size ? printable_lines(text)
                             : printable_lines(text.substr(0, whole_character(text, size))) + "…";
}

std::string end_of(std::string_view text, std::size_t size) {
  if (text.size() <= size) return printable_lines(text);
  return "…" + printable_lines(text.substr(whole_character(text, text.size() - size)));
}

// Fills `after` from `text`, which is what the file holds from `offset` on, as far as the window goes.
void add_lines(Excerpt& excerpt, std::string_view text, std::uint64_t offset, std::size_t most) {
  excerpt.continues = offset + text.size() < excerpt.file_size;
  for (std::size_t line = 0; !text.empty(); ++line) {
    if (line == most || excerpt.after.size() > kLongestText) {
      excerpt.continues = true;
      break;
    }
    const std::size_t end = std::min(text.find('\n'), text.size());
    excerpt.after += (line > 0 ? "\n" : "") + start_of(text.substr(0, end), kLongestLine);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

}  // namespace

std::size_t whole_character(std::string_view text, std::size_t cut) {
  for (int steps = 0; steps < 3 && cut > 0 && (text[cut] & 0xC0) == 0x80; ++steps) --cut;
  return cut;
}

Excerpt excerpt_of_start(int file) {
  Excerpt excerpt{.file_size = size_of(file).count};
  add_lines(excerpt, read_at(file, 0, kWindow), 0, kLinesOfStart);
  return excerpt;
}

Excerpt excerpt_around(int file, std::uint64_t offset, std::uint64_t line) {
  Excerpt excerpt{.file_size = size_of(file).count, .first_line = line, .marked = true};
  const std::uint64_t start = offset - std::min<std::uint64_t>(offset, kWindow);
  const std::string head = read_at(file, start, offset - start);
  std::string_view rest = head;
  // npos + 1 is 0: the line starts with the window, or before it.
  std::size_t line_start = rest.rfind('\n') + 1;
  excerpt.before = end_of(rest.substr(line_start), kBesideMark);
  for (std::size_t count = 0; count < kLinesBefore && line_start > 0; ++count) {
    rest = rest.substr(0, line_start - 1);
    line_start = rest.rfind('\n') + 1;
    if (line_start == 0 && start > 0) break;
    excerpt.before.insert(0, start_of(rest.substr(line_start), kLongestLine) + "\n");
    --excerpt.first_line;
  }

  const std::string tail = read_at(file, offset, kWindow);
  const auto token_size = static_cast<std::size_t>(std::ranges::find_if(tail, is_space) - tail.begin());
  excerpt.mark = start_of(std::string_view(tail).substr(0, token_size), kLongestLine);
  add_lines(excerpt, std::string_view(tail).substr(token_size), offset + token_size, 1 + kLinesAfter);
  return excerpt;
}

std::string both_ends(std::string_view text, Bytes limit) {
  if (text.size() <= limit.count) return printable_lines(text);
  return start_of(text, limit.count / 2) + "\n" + end_of(text, limit.count / 2);
}

}  // namespace gavel
