#pragma once

#include <cstdint>
#include <string>

namespace gavel {

// What an investigation has found out about a failed test.
struct Cause {
  enum class Basis {
    tested,     // the run ends there, or it changes when that one thing is changed
    observed,   // it happens in the run, but nothing shows that the failure follows from it
    unfinished  // nothing is known yet, as the investigation was cut short
  };

  std::string kind;        // "out-of-bounds"; docs/results.md lists them
  std::string file;        // one of the submission's, by its name in the snapshot; empty if no place is known
  std::uint64_t line = 0;  // 0 if no place is known
  std::string code;        // that line of the source, made printable
  std::string text;        // it may quote values of the test
  // For those who may not see the test. Nothing that the program printed or read is in it.
  std::string public_text;
  Basis basis = Basis::tested;
};

// The word that introduces it in a report.
inline std::string label_of(const Cause& cause) {
  if (cause.basis == Cause::Basis::unfinished) return "note";
  return cause.basis == Cause::Basis::tested ? "cause" : "observed";
}

// "sum.c:11: it reads outside the array 'a'"
inline std::string describe(const Cause& cause) {
  return (cause.line > 0 ? cause.file + ":" + std::to_string(cause.line) + ": " : "") + cause.text;
}

}  // namespace gavel
