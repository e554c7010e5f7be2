#pragma once

#include <optional>

#include "runner/testing/playground.hpp"

// `gavel grade --json`, read back into plain values. It spares each test file the JSON library's header.
namespace gavel::testing {

struct GradedTest {
  std::string name;
  std::string verdict;
  std::string message;
  double cpu_s = 0;
  long memory_kib = 0;
  bool cached = false;
  std::size_t timings = 0;
};

struct GradedSubmission {
  std::string contestant;
  std::string problem;
  std::string path;
  std::string language;
  std::string verdict;
  std::string message;
  std::optional<double> score;
  std::vector<GradedTest> tests;
  std::string worker;
};

struct Graded : Finished {
  Words sandbox;
  std::vector<GradedSubmission> submissions;

  // The submission whose path ends so. Throws, with gavel's stderr, if there is none.
  const GradedSubmission& operator[](std::string_view path_end) const;

  // Any other value, as JSON text, by a pointer such as "/problems/0/time_limit_s". Empty if it is absent.
  std::string json_at(const std::string& pointer) const;
};

// Runs `gavel grade ARGUMENTS --json -`. Throws if that prints anything but valid JSON.
Graded grade(const Playground& playground, Words arguments);
// The same for a grading that was started by hand.
Graded read_graded(Finished run);

}  // namespace gavel::testing
