#pragma once

#include <string>

#include "runner/judge/execute/runtime.hpp"

namespace gavel {

struct ReferenceAnswer {
  enum class Kind { answer, no_answer, bad_input, failure };

  Kind kind = Kind::answer;
  std::string text;        // the answer, or what went wrong; for a failure, as a verb phrase
  bool hit_limit = false;  // the failure was for want of time, memory or room
  Seconds time{};

  bool is_refusal() const { return kind == Kind::no_answer || kind == Kind::bad_input; }
};

// Runs the problem's reference on the input as any solution is run, but under the limits for tools. Throws an
// InputError if there is none.
ReferenceAnswer ask_reference(const ProblemExecutor& executor, const TestCase& test, std::string_view input);

}  // namespace gavel
