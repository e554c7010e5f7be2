#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "runner/model/task.hpp"
#include "runner/model/verdict.hpp"

// From the results of tests to those of groups and of the submission.
namespace gavel {

struct Tally {
  Verdict verdict = Verdict::AC;
  double score = 0;
};

struct Evaluation {
  std::vector<std::size_t> counted;          // the tests that the rules reached, in order
  std::vector<std::optional<Tally>> groups;  // as Task::groups; nothing for one that was not reached
  Tally total() const { return *groups.front(); }
};

using TestTally = std::function<Tally(std::size_t test)>;
using GraderTally = std::function<Tally(const Group& group, const std::vector<Tally>& members)>;

// Walks the groups from the first, and asks for the result of each test that counts and of no other. A JE ends the
// walk.
Evaluation evaluate(const std::vector<Group>& groups, const TestTally& test_tally, const GraderTally& grader_tally);

// A group's result by its own rule.
Tally combine(const Group& group, const std::vector<Tally>& members);

}  // namespace gavel
