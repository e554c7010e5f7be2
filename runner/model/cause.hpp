#pragma once

#include <cstdint>
#include <string>

namespace gavel {

// Why a program failed a test, as far as an investigation has shown.
struct Cause {
  std::string kind;        // "out-of-bounds"; docs/results.md lists them
  std::string file;        // one of the submission's, by its name in the snapshot; empty if no place is known
  std::uint64_t line = 0;  // 0 if no place is known
  std::string code;        // that line of the source, made printable
  std::string text;        // it may quote values of the test
  // For those who may not see the test. Nothing that the program printed or read is in it.
  std::string public_text;
};

// "sum.c:11: it reads outside the array 'a'"
inline std::string describe(const Cause& cause) {
  return (cause.line > 0 ? cause.file + ":" + std::to_string(cause.line) + ": " : "") + cause.text;
}

}  // namespace gavel
