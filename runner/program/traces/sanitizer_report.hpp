#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel {

// What ASan, UBSan or one of libstdc++'s checks has stopped a program for.
struct SanitizerReport {
  std::string kind;   // of a Cause; empty if the program aborted by itself
  std::string text;   // "it reads outside the array 'a'"
  std::string trace;  // a line for each frame, the innermost first
  int signal = 0;     // if the processor stopped the program, and not a check
};

// The last one.
std::optional<SanitizerReport> read_sanitizer_report(std::string_view errors);

// The first few of the kind "overflow", from a program that was built to go on after them.
std::vector<SanitizerReport> read_overflows(std::string_view errors);

// Why the sanitizers' runtime could not work, as under a limit on the address space. Empty if it does not say so.
std::string sanitizer_failure(std::string_view errors);

}  // namespace gavel
