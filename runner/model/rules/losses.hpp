#pragma once

#include "runner/model/results.hpp"
#include "runner/model/rules/score.hpp"

namespace gavel {

// The groups that cost points, the largest loss first. A group stands for its subgroups unless their losses add up to
// its own. Each `test` is an index into Task::tests. Nothing is lost where scores have no bound, or lower is better.
std::vector<Loss> find_losses(const Task& task, const Evaluation& evaluation, const TestTally& test_tally);

}  // namespace gavel
