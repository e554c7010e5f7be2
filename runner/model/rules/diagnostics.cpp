#include "runner/model/rules/diagnostics.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <vector>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr std::size_t kColumns = 240;

using Lines = std::vector<std::string_view>;

std::string_view after(std::string_view line, std::string_view marker) {
  const std::size_t at = line.find(marker);
  return at == line.npos ? std::string_view() : line.substr(at + marker.size());
}

std::string_view leading_digits(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
}

std::string with_line_number(std::string_view text, std::string_view number) {
  return std::string(text) + (number.empty() ? "" : " (line " + std::string(number) + ")");
}

// "ValueError: bad", "MemoryError", "json.decoder.JSONDecodeError: ...".
bool names_exception(std::string_view line) {
  const std::string_view name = line.substr(0, line.find_first_of(": "));
  const bool ends_there = name.size() == line.size() || line[name.size()] == ':' || contains(line, " [ERR_");
  return ends_there && (name.ends_with("Error") || name.ends_with("Exception"));
}

// Python and JavaScript print the place first and the exception after it.
std::string scripted_exception(const Lines& lines) {
  std::string_view number;
  std::string found;
  bool in_traceback = false;
  for (const std::string_view line : lines) {
    if (trim(line).starts_with("File \"")) {
      in_traceback = true;
      if (!contains(line, "/lib/") && !contains(line, "File \"<")) number = leading_digits(after(line, "\", line "));
    } else if (names_exception(line) || (in_traceback && !line.empty() && !is_space(line.front()))) {
      found = with_line_number(line, number);
      in_traceback = false;
    } else if (found.empty() && contains(line, "js:") && !contains(line, "node:")) {
      number = leading_digits(after(line, "js:"));
    }
  }
  return found;
}

std::string java_exception(const Lines& lines, std::size_t at) {
  std::string_view number;
  for (std::size_t i = at + 1; i < lines.size() && number.empty(); ++i) {
    // Frames of the standard library carry their module: "at java.base/...".
    if (contains(lines[i], "/") || contains(lines[i], "at kotlin.")) continue;
    number = leading_digits(after(lines[i], contains(lines[i], ".kt:") ? ".kt:" : ".java:"));
  }
  return with_line_number(after(lines[at], "\" "), number);
}

// Free Pascal gives only a number, unless the program uses SysUtils.
std::string pascal_error(std::string_view number) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kMeanings{
      {{"2", "a file was not found"},
       {"106", "the input is not a number"},
       {"200", "division by zero"},
       {"201", "an index is out of range"},
       {"202", "stack overflow"},
       {"203", "out of memory"},
       {"207", "invalid floating-point operation"},
       {"215", "arithmetic overflow"},
       {"216", "a bad pointer, or an index far out of range"}}};
  std::string text = "runtime error " + std::string(number);
  for (const auto& [code, meaning] : kMeanings) {
    if (code == number) text.append(": ").append(meaning);
  }
  return text;
}

std::string report_at(const Lines& lines, std::size_t at) {
  const std::string_view line = lines[at];
  const std::string_view next = at + 1 < lines.size() ? trim(lines[at + 1]) : "";
  if (const auto type = after(line, "terminate called after throwing an instance of '"); !type.empty()) {
    const std::string_view what = trim(after(next, "what():"));
    const std::string name(type.substr(0, type.rfind('\'')));
    return "uncaught exception " + name + (what.empty() || what == name ? "" : ": " + std::string(what));
  }
  if (const auto condition = after(line, ": Assertion "); condition.ends_with("' failed.")) {
    // program: file:line: function: Assertion `condition' failed.
    return with_line_number("failed assertion: " + std::string(condition.substr(1, condition.size() - 10)),
                            leading_digits(after(after(line, ": "), ":")));
  }
  if (contains(line, "Exception in thread \"")) return "uncaught " + java_exception(lines, at);
  if (line == "Unhandled Exception:" || line.starts_with("An unhandled exception occurred at $")) {
    return "uncaught " + std::string(next);
  }
  if (line.starts_with("Runtime error ") && contains(line, " at $")) {
    return pascal_error(leading_digits(after(line, "Runtime error ")));
  }
  if (const auto place = after(line, " panicked at "); !place.empty()) {
    return with_line_number("panic: " + std::string(place.ends_with(':') ? next : place),
                            leading_digits(after(place, ".rs:")));
  }
  for (const std::string_view start :
       {"panic: ", "fatal error: ", "FATAL ERROR: ", "Error: Could not find or load", "Error: Main method", "*** ",
        "terminate called", "free(): ", "malloc(): ", "double free", "munmap_chunk(): "}) {
    if (line.starts_with(start)) return std::string(line);
  }
  return {};
}

// GNU ld puts a temporary object's name and an offset in front of what it has to say.
std::string_view linker_error(std::string_view line) {
  for (const std::string_view start : {"undefined reference to", "multiple definition of", "relocation truncated"}) {
    if (contains(line, start)) return line.substr(line.find(start));
  }
  return {};
}

// javac names it below the line that it quotes.
std::string missing_symbol(const Lines& lines) {
  const auto line = std::ranges::find_if(lines, [](std::string_view one) { return one.starts_with("  symbol:"); });
  return line == lines.end() ? "" : ": " + std::string(trim(after(*line, ":")));
}

}  // namespace

std::string first_compile_error(std::string_view log) {
  const Lines lines = split_lines(log);
  // A compiler quotes source lines with an indent, and those may hold any words.
  const auto error = std::ranges::find_if(lines, [](std::string_view line) {
    return !line.empty() && !is_space(line.front()) &&
           (contains(line, "error: ") || contains(line, ": error[") || contains(line, ": Error: ") ||
            contains(line, "error CS") || contains(line, ") Error: ") || contains(line, ") Fatal: ") ||
            !linker_error(line).empty());
  });
  std::string found = scripted_exception(lines);
  if (error != lines.end() && (found.empty() || !names_exception(*error))) {
    found = linker_error(*error).empty() ? *error : linker_error(*error);
    if (found.ends_with("cannot find symbol")) found += missing_symbol({error, lines.end()});
  }
  for (const std::string_view line : lines) {
    if (found.empty() && !line.starts_with('#')) found = trim(line);
  }
  return excerpt(found, kColumns);
}

std::string crash_report(std::string_view errors) {
  const Lines lines = split_lines(errors);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (const std::string report = report_at(lines, at); !report.empty()) return excerpt(report, kColumns);
  }
  const std::string exception = scripted_exception(lines);
  return exception.empty() ? "" : excerpt("uncaught " + exception, kColumns);
}

std::string describe_signal(int number) {
  // By number, from 1. glibc can name them only from 2.32.
  static constexpr std::array kNames{"HUP",  "INT",    "QUIT", "ILL",   "TRAP", "ABRT", "BUS",  "FPE",
                                     "KILL", "USR1",   "SEGV", "USR2",  "PIPE", "ALRM", "TERM", "STKFLT",
                                     "CHLD", "CONT",   "STOP", "TSTP",  "TTIN", "TTOU", "URG",  "XCPU",
                                     "XFSZ", "VTALRM", "PROF", "WINCH", "POLL", "PWR",  "SYS"};
  static_assert(kNames.size() == SIGSYS);
  const bool has_name = number >= 1 && number <= SIGSYS;
  std::string name = has_name ? std::string("SIG") + kNames[number - 1] : "signal " + std::to_string(number);
  switch (number) {
    case SIGSEGV:
      return name + ", segmentation fault: a bad pointer, or an index far out of range";
    case SIGBUS:
      return name + ", bus error: a bad pointer";
    case SIGFPE:
      return name + ", arithmetic error: most often an integer division by zero";
    case SIGABRT:
      return name + ", aborted";
    case SIGILL:
    case SIGTRAP:
      return name + ", illegal instruction: often a missing return, a null pointer or a division by zero";
    default:
      return name;
  }
}

}  // namespace gavel
