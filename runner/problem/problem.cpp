#include "runner/problem/problem.hpp"

#include <algorithm>
#include <numeric>

namespace gavel {

std::string_view to_text(Convention convention) {
  if (convention == Convention::either) return "auto";
  return convention == Convention::kattis ? "kattis" : "testlib";
}

std::optional<Convention> parse_convention(std::string_view text) {
  for (const Convention convention : {Convention::kattis, Convention::testlib, Convention::either}) {
    if (to_text(convention) == text) return convention;
  }
  return std::nullopt;
}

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

double best_score(const Problem& problem, const Group& group) {
  if (group.uses_grader || group.scoring == Group::Scoring::all_or_nothing) return group.max_score;
  std::vector<double> best;
  for (const Group::Member& member : group.members) {
    if (group.only_last_counts) best.clear();
    if (member.is_group) {
      best.push_back(best_score(problem, problem.groups[member.index]));
    } else {
      const TestCase& test = problem.tests[member.index];
      best.push_back(test.points_are_maximum ? std::max(test.points, test.reject_points) : HUGE_VAL);
    }
  }
  if (best.empty()) return 0;
  double score = std::accumulate(best.begin(), best.end(), 0.0);
  if (group.scoring == Group::Scoring::min) score = std::ranges::min(best);
  if (group.scoring == Group::Scoring::max) score = std::ranges::max(best);
  if (group.scoring == Group::Scoring::average) score /= static_cast<double>(best.size());
  return std::min(std::round(score * 1e9) / 1e9, group.max_score);
}

void set_checker_arguments(Problem& problem, const Arguments& arguments) {
  problem.checker_arguments = arguments;
  for (TestCase& test : problem.tests) test.checker_arguments = arguments;
}

}  // namespace gavel
