#include "runner/report/earlier.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

std::string start_of(const fs::path& file) { return read_start(open_file(file).get(), kib(64)); }

// Blanks do not count, so a report that a tool has indented is still known.
bool starts_like(const fs::path& file, std::string_view opening, std::string_view sign) {
  std::string start = start_of(file);
  if (start.starts_with(kByteOrderMark)) start.erase(0, kByteOrderMark.size());
  std::erase_if(start, is_space);
  return start.starts_with(opening) && contains(start, sign);
}

bool is_page(const fs::path& file, const std::string& title) {
  return starts_like(file, "<!DOCTYPEhtml>", "<title>" + title + ":") &&
         contains(start_of(file), "default-src 'none'; img-src data:");
}

// An SVG file's first tag, without its numbers. For other types, the bytes that name them.
std::string make_of(std::string_view picture) {
  const std::size_t tag = picture.find("<svg");
  if (tag == picture.npos || !trim(picture).starts_with('<')) return std::string(picture.substr(0, 3));
  std::string make(picture.substr(tag, picture.find('>', tag) - tag));
  std::erase_if(make, [](char c) { return is_digit(c) || c == '.' || c == '-'; });
  return make;
}

}  // namespace

bool is_json_report(const fs::path& file) {
  return starts_like(file, R"({"format":)", R"(,"sandbox":)") || starts_like(file, R"({"format":)", R"(,"dry_run":)");
}

bool is_csv_report(const fs::path& file) { return starts_like(file, "contestant,id,", ",total,rank,notes"); }

bool is_junit_report(const fs::path& file) { return starts_like(file, "<?xml", R"(<testsuitesname="gavel")"); }

bool is_html_report(const fs::path& file) { return is_page(file, "Results"); }

bool is_scoreboard_page(const fs::path& file) { return is_page(file, "Scoreboard"); }

bool is_feedback_page(const fs::path& file) { return is_page(file, "Feedback"); }

bool is_gradescope_report(const fs::path& file) {
  return starts_like(file, "{", R"("stdout_visibility":"hidden","tests":[{"name":)");
}

bool is_hardening_json(const fs::path& file) { return starts_like(file, R"({"format":)", R"(,"guess":)"); }

bool is_drawn_like(const fs::path& file, std::string_view picture) {
  return make_of(start_of(file)) == make_of(picture);
}

}  // namespace gavel
