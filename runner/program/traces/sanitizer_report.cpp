#include "runner/program/traces/sanitizer_report.hpp"

#include <algorithm>
#include <array>
#include <csignal>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/program/traces/traces.hpp"

namespace gavel {
namespace {

constexpr std::size_t kReportColumns = 200;
constexpr std::size_t kMostFrames = 64;
constexpr std::size_t kMostOverflows = 8;
constexpr std::string_view kUbsan = ": runtime error: ";

struct Sign {
  std::string_view words;
  const char* kind;
  const char* text = nullptr;  // else the report's own
};

template <std::size_t Count>
const Sign* first_sign(const std::array<Sign, Count>& signs, std::string_view text) {
  const auto* found = std::ranges::find_if(signs, [&](const Sign& sign) { return contains(text, sign.words); });
  return found == signs.end() ? nullptr : found;
}

std::string_view first_line_of(std::string_view text) { return text.substr(0, text.find('\n')); }

// Later traces are of where the memory came from.
std::string first_trace(std::string_view report) {
  std::vector<std::string> frames;
  for (const std::string_view line : split_lines(report)) {
    const bool is_frame = trim(line).starts_with('#');
    if ((!is_frame && !frames.empty()) || frames.size() == kMostFrames) break;
    if (is_frame) frames.emplace_back(line);
  }
  return join(frames, "\n");
}

// `report` starts with the line "main.c:5:10: runtime error: ...".
SanitizerReport from_ubsan(std::string_view report, std::size_t message) {
  static constexpr std::array kSigns{
      Sign{"value-returning function", "missing-return", "this function ends without returning a value"},
      Sign{"division by zero", "division-by-zero", "it divides by zero"},
      Sign{"out of bounds", "out-of-bounds"},
      Sign{"insufficient space", "out-of-bounds", "it reaches outside an array"},
      Sign{"null pointer", "null", "it follows a null pointer"},
      Sign{"pointer index", "bad-pointer"},
      Sign{"cannot be represented", "overflow"},
      Sign{"representable values", "overflow"},
      Sign{"shift", "overflow"}};
  const std::string_view words = first_line_of(report.substr(message));
  const Sign* sign = first_sign(kSigns, words);
  return {sign != nullptr ? sign->kind : "undefined",
          sign != nullptr && sign->text != nullptr ? sign->text : excerpt(words, kReportColumns),
          std::string(report.substr(0, message)) + "\n" + first_trace(report)};
}

// "the array 'a'", where the report names the variable.
std::string overrun_object(std::string_view report) {
  std::string_view name = text_between(report, "global variable '", "'");
  for (const std::string_view line : split_lines(report)) {
    if (contains(line, "<== Memory access")) name = text_between(line, "'", "'");
  }
  if (name.empty() || name.starts_with('<') || name.starts_with('*')) return "an array";
  // Between two variables, the report names the nearer one, which need not be the one that was meant.
  const std::size_t first = report.find("<== Memory access");
  const bool is_doubtful = first != report.rfind("<== Memory access") ||
                           report.find("global variable '") != report.rfind("global variable '");
  return is_doubtful ? "an array" : "the array '" + excerpt(name, 40) + "'";
}

// From what libstdc++ has printed before it aborted.
void name_library_check(std::string_view before, SanitizerReport& found) {
  static constexpr std::array kSigns{
      Sign{"out-of-bounds", "out-of-bounds"},
      Sign{"empty container", "out-of-bounds"},
      Sign{"past-the-end", "out-of-bounds"},
      Sign{"valid range", "out-of-bounds"},
      Sign{"singular", "bad-pointer", "it uses an iterator that is no longer valid"},
      Sign{"comparison doesn't meet", "undefined", "a comparison says that an element is less than itself"},
      Sign{"partitioned", "undefined", "it makes a binary search in a range that is not sorted"},
      Sign{"empty()", "out-of-bounds", "it takes an element of an empty container"},
      Sign{"size()", "out-of-bounds", "an index is outside its container"},
      Sign{"nullptr", "null", "it follows a null pointer"},
      Sign{"pointer()", "null", "it follows a null pointer"}};
  std::string words;
  if (const std::size_t at = before.rfind("\nError: "); at != before.npos && contains(before, "In function:")) {
    words = join(split_words(text_between(before.substr(at), "Error: ", ".\n")), " ");
  } else if (const std::size_t check = before.rfind(": Assertion '"); check != before.npos) {
    words = "a check of the library fails: " + std::string(text_between(before.substr(check), "'", "' failed"));
  }
  if (words.empty()) return;
  const Sign* sign = first_sign(kSigns, words);
  found.kind = sign != nullptr ? sign->kind : "undefined";
  found.text = sign != nullptr && sign->text != nullptr ? sign->text : excerpt(words, kReportColumns);
}

// `report` follows "ERROR: AddressSanitizer: ".
SanitizerReport from_asan(std::string_view before, std::string_view report) {
  static constexpr std::array kSigns{
      Sign{"stack-overflow", "stack", "the stack overflows"},
      Sign{"buffer-", "out-of-bounds"},
      Sign{"container-overflow", "out-of-bounds"},
      Sign{"negative-size", "out-of-bounds", "it gives a negative size to a function of the library"},
      Sign{"use-after-free", "bad-pointer", "it uses memory that has been freed"},
      Sign{"stack-use-after", "bad-pointer", "it uses a variable that no longer exists"},
      Sign{"double-free", "bad-pointer", "it frees the same memory twice"},
      Sign{"attempting free", "bad-pointer", "it frees memory that was not allocated"},
      Sign{"param-overlap", "undefined", "it copies between ranges that overlap"},
      Sign{"alloc", "memory", "it asks for more memory than there is"},
      Sign{"FPE", "division-by-zero", "it divides by zero"},
      Sign{"SEGV", "bad-pointer", "it follows a bad pointer, or an index far out of range"}};
  const std::string_view title = first_line_of(report);
  SanitizerReport found{"undefined", excerpt(title.substr(0, title.find(" on ")), kReportColumns), first_trace(report)};
  if (title.starts_with("SEGV")) found.signal = SIGSEGV;
  if (title.starts_with("ABRT")) {
    found.kind = found.text = "";
    name_library_check(before, found);
  } else if (title.starts_with("SEGV") && contains(report, "points to the zero page")) {
    found.kind = "null";
    found.text = "it follows a null pointer";
  } else if (const Sign* sign = first_sign(kSigns, title)) {
    found.kind = sign->kind;
    found.text = sign->text != nullptr ? sign->text
                                       : std::string(contains(report, "WRITE of size") ? "it writes" : "it reads") +
                                             " outside " + overrun_object(report);
  }
  return found;
}

}  // namespace

std::optional<SanitizerReport> read_sanitizer_report(std::string_view errors) {
  constexpr std::string_view kAsan = "ERROR: AddressSanitizer: ";
  if (const std::size_t at = errors.rfind(kAsan); at != errors.npos)
    return from_asan(errors.substr(0, at), errors.substr(at + kAsan.size()));
  const std::size_t at = errors.rfind(kUbsan);
  if (at == errors.npos || first_trace(errors.substr(at)).empty()) return std::nullopt;
  const std::size_t start = errors.rfind('\n', at) + 1;
  return from_ubsan(errors.substr(start), at - start + kUbsan.size());
}

std::vector<SanitizerReport> read_overflows(std::string_view errors) {
  std::vector<SanitizerReport> reports;
  std::size_t at = errors.find(kUbsan);
  for (std::size_t count = 0; at != errors.npos && count < kMostOverflows; ++count, at = errors.find(kUbsan, at + 1)) {
    const std::size_t start = errors.rfind('\n', at) + 1;
    SanitizerReport report = from_ubsan(errors.substr(start), at - start + kUbsan.size());
    if (report.kind == "overflow") reports.push_back(std::move(report));
  }
  return reports;
}

std::string sanitizer_failure(std::string_view errors) {
  for (const std::string_view line : split_lines(errors)) {
    for (const char* words : {"ReserveShadowMemoryRange failed", "Shadow memory range interleaves",
                              "ASan runtime does not come first", "error while loading shared libraries"}) {
      if (contains(line, words)) return excerpt(line, kReportColumns);
    }
  }
  return {};
}

}  // namespace gavel
