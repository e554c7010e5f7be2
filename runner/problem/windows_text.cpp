#include "runner/problem/windows_text.hpp"

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

// A look at both ends spares reading every large file of an ordinary package.
bool may_be_windows_text(int file) {
  const std::string start = read_start(file, kib(4));
  const auto size = static_cast<off_t>(size_of(file).count);
  std::string end(2, '\0');
  return start.starts_with(kByteOrderMark) || start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF") ||
         contains(start, "\r") || start.find('\0') != start.npos ||
         (size > 2 && pread(file, end.data(), 2, size - 2) == 2 && end == "\r\n");
}

// UTF-16 without a byte-order mark. Nearly any bytes decode as that, so the text must be free of control characters,
// and either be mostly ASCII or end as no 8-bit text does.
std::optional<std::string> decode_unmarked(std::string_view bytes) {
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  const auto is_control = [&](char c) { return is_ascii(c) && c < ' ' && !is_space(c); };
  const bool ends_wide_line = bytes.ends_with(std::string_view("\n\0", 2));
  for (const char* encoding : {"UTF-16LE", "UTF-16BE"}) {
    std::optional<std::string> text = convert_to_utf8(bytes, encoding);
    if (!text || std::ranges::any_of(*text, is_control)) continue;
    const bool mostly_ascii = 4 * std::ranges::count_if(*text, is_ascii) > std::ssize(bytes);
    if (mostly_ascii || (ends_wide_line && text->ends_with('\n'))) return text;
  }
  return std::nullopt;
}

// Whether every byte beyond ASCII is half of a character of GB 2312. Text in Latin-1 hardly ever passes.
bool is_gb2312(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (static_cast<unsigned char>(bytes[at]) < 0x80) continue;
    if (at + 1 == bytes.size() || std::min<unsigned char>(bytes[at], bytes[at + 1]) < 0xA1) return false;
    ++at;
  }
  return true;
}

// Points each test at copies of those of its files for which `convert` gives a text. Returns how many there are.
std::size_t convert_data(Problem& problem, const std::function<std::optional<std::string>(int file)>& convert) {
  std::shared_ptr<TempFolder> copies;
  std::size_t count = 0;
  for (TestCase& test : problem.tests) {
    for (fs::path* path : {&test.input, &test.answer}) {
      if (!problem.pending.empty() && !is_file(*path)) continue;
      const std::optional<std::string> text = convert(open_file(*path).get());
      if (!text) continue;
      if (!copies) copies = problem.storage.emplace_back(std::make_shared<TempFolder>());
      *path = copies->path() / std::to_string(++count);
      write_file(*path, *text);
    }
  }
  return count;
}

}  // namespace

std::optional<std::string> from_windows_text(std::string_view bytes) {
  std::string text = decode_marked(bytes);
  if (text.find('\0') != text.npos) {
    std::optional<std::string> decoded = decode_unmarked(bytes);
    if (!decoded) return std::nullopt;
    text = std::move(*decoded);
  }
  if (!contains(text, "\n")) std::ranges::replace(text, '\r', '\n');  // as old Macs ended lines
  std::string with_lf = replace_all(text, "\r\n", "\n");
  if (static_cast<std::size_t>(std::ranges::count(text, '\n')) == text.size() - with_lf.size())
    text = std::move(with_lf);
  if (text == bytes) return std::nullopt;
  return text;
}

void convert_windows_data(Problem& problem) {
  const std::size_t count = convert_data(
      problem, [](int file) { return may_be_windows_text(file) ? from_windows_text(read_whole(file)) : std::nullopt; });
  if (count == 0) return;
  problem.notes.push_back(problem.folder.string() + ": " + plural(count, "data file") +
                          " saved on Windows will be read as UTF-8, with LF line ends and no byte-order mark");
}

std::size_t convert_legacy_data(Problem& problem, const std::string& encoding) {
  return convert_data(problem, [&](int file) -> std::optional<std::string> {
    // Words in any script come early, and this spares reading the rest of large numbers.
    const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
    if (std::ranges::all_of(read_start(file, kib(64)), is_ascii)) return std::nullopt;
    const std::string bytes = read_whole(file);
    if (is_utf8(bytes) || bytes.find('\0') != bytes.npos || (encoding.empty() && !is_gb2312(bytes)))
      return std::nullopt;
    return convert_to_utf8(bytes, encoding.empty() ? "GB18030" : encoding);
  });
}

}  // namespace gavel
