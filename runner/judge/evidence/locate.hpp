#pragma once

#include "runner/model/evidence.hpp"
#include "runner/model/task.hpp"

namespace gavel {

// What is known of a wrong answer. The files are borrowed descriptors, or -1 for one that is not shown.
struct WrongAnswer {
  int input = -1;
  int output = -1;
  int answer = -1;
  std::uint64_t answer_line = 0;  // where a comparison found the first difference; or 0
  std::string checker_message;
  fs::path feedback;  // where the checker and the visualizer left their files; may be empty
};

// Moves the excerpts to the case that failed, as far as the checker or the description of the input shows it, and gives
// the pictures their steps.
void locate_failure(Evidence& evidence, const Task& task, const WrongAnswer& wrong);

}  // namespace gavel
