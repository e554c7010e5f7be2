#pragma once

#include "runner/author/search/attempt.hpp"

namespace gavel {

// A description may allow inputs that the problem never asks, such as a speed of zero, and the reference's answer to
// those means nothing. This gives the sign of that, if there is one: the checker rejects that answer, it is no number
// where numbers are compared, or the submission has failed and one of the witnesses fails too.
std::optional<std::string> doubt_about(Box& box, const StressTarget& target, const Attempt& tried);

// Up to two accepted solutions of the package, if its reference is one, besides that and the submission.
std::vector<ProgramSpec> find_witnesses(const Problem& problem, const fs::path& submission, const Languages& languages);

// Throws a JudgeError if the failure may come from a wrong guess at the encoding of the submission or the reference.
void rule_out_misreading(const StressTarget& target, const fs::path& submission, const Attempt& failure);

}  // namespace gavel
