#include "runner/problem/problem.hpp"

namespace gavel {

void make_pass_fail(Problem& problem) {
  Group all{.max_score = 100};
  for (std::size_t index = 0; index < problem.tests.size(); ++index) {
    all.members.push_back({false, index});
    problem.tests[index].checker_score = CheckerScore::ignored;
  }
  problem.groups = {std::move(all)};
  problem.scored = false;
  problem.max_score = 100;
}

void set_checker_arguments(Problem& problem, const Arguments& arguments) {
  problem.checker_arguments = arguments;
  for (TestCase& test : problem.tests) test.checker_arguments = arguments;
}

}  // namespace gavel
