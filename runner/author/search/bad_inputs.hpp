#pragma once

#include <mutex>
#include "runner/author/search/attempt.hpp"
#include "runner/judge/execute/variants.hpp"

namespace gavel {

// Runs the reference under the sanitizers. It was written for the inputs that the statement allows, so undefined
// behaviour is a sign of another input, unless it has that on the problem's tests too. Any thread may use it.
class ReferenceWatch {
 public:
  explicit ReferenceWatch(SolutionSource reference) : variants_(std::move(reference)) {}

  bool misbehaves_on(const ProblemExecutor& executor, const std::string& input, const std::string& answer);

 private:
  bool misbehaves_on(const ProblemExecutor& executor, const OpenTest& test);

  Variants variants_;
  std::once_flag is_tried_;
  bool is_clean_ = true;  // on the tests
};

// A description may allow inputs that the problem never asks, such as a speed of zero, and the reference's answer to
// those means nothing. This gives the sign of that, if there is one: the checker rejects that answer, it is no number
// where numbers are compared, or the submission has failed and one of the witnesses fails too, or the watch objects.
std::optional<std::string> doubt_about(Box& box, const StressTarget& target, const Attempt& tried);

// Up to two accepted solutions of the package, if its reference is one, besides that and the submission.
std::vector<ProgramSpec> find_witnesses(const Problem& problem, const fs::path& submission, const Languages& languages);

// Throws a JudgeError if the failure may come from a wrong guess at the encoding of the submission or the reference.
void rule_out_misreading(const StressTarget& target, const fs::path& submission, const Attempt& failure);

}  // namespace gavel
