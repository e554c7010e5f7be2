#include "runner/model/rules/points.hpp"

#include <algorithm>

namespace gavel {
namespace {

constexpr double kRounding = 1e-9;

// Empty if the scores of an accepting Kattis checker are in order.
std::string score_fault(const TestCase& test, const CheckResult& result) {
  const bool given = result.score || result.share;
  if (test.checker_score == CheckerScore::forbidden) return given ? "a score for a test of a pass-fail group" : "";
  if (result.score && result.share) return "both score.txt and score_multiplier.txt";
  if (test.checker_score == CheckerScore::required && !result.score) return "no score.txt, which this test needs";
  if (result.share && !(*result.share >= 0 && *result.share <= 1)) return "a multiplier that is not from 0 to 1";
  if (result.score && !std::isfinite(*result.score)) return "a score that is no number";
  if (result.score && test.points_are_maximum && (*result.score < 0 || *result.score > test.points + kRounding)) {
    return "the score " + to_text(*result.score) + ", which is not from 0 to " + to_text(test.points);
  }
  return {};
}

double award_part(const Task& task, const TestCase& test, CheckResult& result) {
  if (result.score && task.checking.full_points) result.share = *result.score / *task.checking.full_points;
  // Where a package gives its tests no points of their own, a testlib checker's points are a share of 1, or a
  // percentage.
  const bool absolute = !result.share && test.checker_score != CheckerScore::ignored;
  const double given = result.score.value_or(0);
  if (!absolute && !result.share && given > 100) {
    result = {{Verdict::JE, "the checker gave " + to_text(given) +
                                " points, which is neither a share of 1 nor a percentage; set checker.full_points in "
                                "generators/gavel.yaml"}};
    return 0;
  }
  const double share = std::min(result.share.value_or(given > 1 ? given / 100 : given), 1.0);
  if (absolute && test.points > 0 && *result.score > test.points + kRounding) {
    result = {{Verdict::JE,
               "the checker gave " + to_text(*result.score) + " points for a test worth " + to_text(test.points)}};
    return 0;
  }
  double points = absolute ? std::min(*result.score, test.points) : share * test.points;
  if (task.checking.whole_points && share < 1) points = std::floor(points + kRounding);
  if (absolute ? *result.score > 0 && points >= test.points - kRounding : share >= 1) result = {};
  return task.scoring.is_scored ? points : 0;
}

}  // namespace

double award_points(const Task& task, const TestCase& test, CheckResult& result) {
  if (result.verdict == Verdict::WA && (result.score || result.share)) return award_part(task, test, result);
  if (result.scores_rejection && test.checker_score != CheckerScore::ignored && !task.checking.may_score_rejection) {
    result = {{Verdict::JE, "the checker rejected the output, but wrote a score for it"}};
    return 0;
  }
  if (result.verdict != Verdict::AC) return test.reject_points;
  if (test.checker_score == CheckerScore::ignored || test.pass_fail_only) return test.points;
  if (const std::string fault = score_fault(test, result); !fault.empty()) {
    result = {{Verdict::JE, "the checker wrote " + fault}};
    return 0;
  }
  return result.score.value_or(result.share.value_or(1) * test.points);
}

std::optional<double> points_for_right_output(const Task& task, const TestCase& test) {
  if (task.checking.full_points) return task.checking.full_points;
  if (test.checker_score == CheckerScore::ignored) return 1;
  return test.points > 0 ? std::optional(test.points) : std::nullopt;
}

}  // namespace gavel
