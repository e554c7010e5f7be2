#include "runner/model/data_text.hpp"

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/encoding.hpp"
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

// Points tests at converted copies of their files.
class ConvertedFiles {
 public:
  explicit ConvertedFiles(Problem& problem) : problem_(problem) {}

  void replace(fs::path& file, const std::optional<std::string>& text) {
    if (!text || *text == read_whole(open_file(file).get())) return;
    if (!folder_) folder_ = problem_.info.storage.emplace_back(std::make_shared<TempFolder>());
    file = folder_->path() / std::to_string(++count_);
    write_file(file, *text);
  }

  void replace_answer(TestCase& test, const std::optional<std::string>& text) {
    const fs::path saved = test.answer;
    replace(test.answer, text);
    if (test.answer != saved && test.saved_answer.empty()) test.saved_answer = saved;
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

// Nothing unless the file may be in a legacy encoding.
std::optional<std::string> from_legacy_file(const fs::path& path, const std::string& encoding) {
  const std::string saved = read_whole(open_file(path).get());
  if (is_utf8(saved)) return std::nullopt;
  const std::string bytes = from_windows_text(saved).value_or(saved);
  Decoded decoded = decode_text(bytes, encoding);
  return decoded.encoding.empty() && is_utf8(bytes) ? std::nullopt : std::optional(std::move(decoded.text));
}

}  // namespace

std::optional<std::string> from_windows_text(std::string_view bytes) {
  std::string text = decode_marked(bytes);
  if (text.find('\0') != text.npos) {
    Decoded decoded = decode_text(bytes);
    if (decoded.encoding.empty()) return std::nullopt;
    text = std::move(decoded.text);
  }
  if (!contains(text, "\n")) std::ranges::replace(text, '\r', '\n');  // as old Macs ended lines
  std::string with_lf = replace_all(text, "\r\n", "\n");
  if (static_cast<std::size_t>(std::ranges::count(text, '\n')) == text.size() - with_lf.size())
    text = std::move(with_lf);
  if (text == bytes) return std::nullopt;
  return text;
}

void convert_windows_data(Problem& problem) {
  ConvertedFiles copies(problem);
  for (TestCase& test : problem.task.tests) {
    copies.replace(test.input, from_windows_file(test.input));
    copies.replace_answer(test, from_windows_file(test.answer));
  }
  const std::size_t count = copies.count();
  if (count == 0) return;
  problem.info.notes.push_back(problem.info.folder.string() + ": " + plural(count, "data file") +
                               " saved on Windows will be read as UTF-8, with LF line ends and no byte-order mark");
}

std::size_t convert_legacy_data(Problem& problem, const std::string& encoding) {
  ConvertedFiles copies(problem);
  for (TestCase& test : problem.task.tests) {
    if (!is_made(test)) continue;
    if (!encoding.empty()) {
      copies.replace(test.input, from_legacy_file(test.input, encoding));
    } else if (is_ascii(read_start(open_file(test.answer).get(), kib(64))) ||
               !is_utf8(read_whole(open_file(test.input).get()))) {
      // A program may count its input's bytes, or copy them to its output, so a guess must not change them.
      continue;
    }
    copies.replace_answer(test,
                          from_legacy_file(test.saved_answer.empty() ? test.answer : test.saved_answer, encoding));
  }
  return copies.count();
}

}  // namespace gavel
