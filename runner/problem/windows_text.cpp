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

// Points tests at converted copies of their files.
class Copies {
 public:
  explicit Copies(Problem& problem) : problem_(problem) {}

  void replace(fs::path& file, const std::optional<std::string>& text) {
    if (!text) return;
    if (!folder_) folder_ = problem_.storage.emplace_back(std::make_shared<TempFolder>());
    file = folder_->path() / std::to_string(++count_);
    write_file(file, *text);
  }

  void replace_answer(TestCase& test, const std::optional<std::string>& text) {
    if (text && test.saved_answer.empty()) test.saved_answer = test.answer;
    replace(test.answer, text);
  }

  std::size_t count() const { return count_; }

 private:
  Problem& problem_;
  std::shared_ptr<TempFolder> folder_;
  std::size_t count_ = 0;
};

std::optional<std::string> from_windows_file(const fs::path& path) {
  if (!is_file(path)) return std::nullopt;
  const Fd file = open_file(path);
  return may_be_windows_text(file.get()) ? from_windows_text(read_whole(file.get())) : std::nullopt;
}

// Words in any script come early, and this spares reading the rest of large numbers.
bool starts_in_ascii(int file) {
  return std::ranges::all_of(read_start(file, kib(64)), [](char c) { return static_cast<unsigned char>(c) < 0x80; });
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
  Copies copies(problem);
  for (TestCase& test : problem.tests) {
    copies.replace(test.input, from_windows_file(test.input));
    copies.replace_answer(test, from_windows_file(test.answer));
  }
  const std::size_t count = copies.count();
  if (count == 0) return;
  problem.notes.push_back(problem.folder.string() + ": " + plural(count, "data file") +
                          " saved on Windows will be read as UTF-8, with LF line ends and no byte-order mark");
}

std::size_t convert_legacy_data(Problem& problem, const std::string& encoding) {
  Copies copies(problem);
  for (TestCase& test : problem.tests) {
    if (!is_made(test) ||
        (starts_in_ascii(open_file(test.input).get()) && starts_in_ascii(open_file(test.answer).get())))
      continue;
    const std::string input = read_whole(open_file(test.input).get());
    const std::string answer = read_whole(open_file(test.answer).get());
    // A program may count its input's bytes, or copy them to its output, so a guess must not change them.
    if (encoding.empty() && (!is_utf8(input) || !is_gb2312(answer))) continue;
    if (input.find('\0') != input.npos || answer.find('\0') != answer.npos) continue;
    const auto in_utf8 = [&](const std::string& bytes) {
      return is_utf8(bytes) ? bytes : convert_to_utf8(bytes, encoding.empty() ? "GB18030" : encoding);
    };
    const std::optional<std::string> new_input = in_utf8(input);
    const std::optional<std::string> new_answer = in_utf8(answer);
    if (!new_input || !new_answer) continue;
    if (new_input != input) copies.replace(test.input, new_input);
    if (new_answer != answer) copies.replace_answer(test, new_answer);
  }
  return copies.count();
}

std::optional<std::string> from_plain_gbk(int file) {
  if (starts_in_ascii(file)) return std::nullopt;
  const std::string bytes = read_whole(file);
  if (is_utf8(bytes) || !is_gb2312(bytes) || bytes.find('\0') != bytes.npos) return std::nullopt;
  return convert_to_utf8(bytes, "GB18030");
}

}  // namespace gavel
