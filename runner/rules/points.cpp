#include "runner/rules/points.hpp"

#include <algorithm>

namespace gavel {
namespace {

constexpr double kRounding = 1e-9;

// Empty if the scores of an accepting Kattis checker are in order.
std::string score_fault(const TestCase& test, const CheckResult& checked) {
  const bool given = checked.score || checked.share;
  if (test.checker_score == CheckerScore::forbidden) return given ? "a score for a test of a pass-fail group" : "";
  if (checked.score && checked.share) return "both score.txt and score_multiplier.txt";
  if (test.checker_score == CheckerScore::required && !checked.score) return "no score.txt, which this test needs";
  if (checked.share && !(*checked.share >= 0 && *checked.share <= 1)) return "a multiplier that is not from 0 to 1";
  if (checked.score && !std::isfinite(*checked.score)) return "a score that is no number";
  if (checked.score && test.points_are_maximum && (*checked.score < 0 || *checked.score > test.points + kRounding)) {
    return "the score " + to_text(*checked.score) + ", which is not from 0 to " + to_text(test.points);
  }
  return {};
}

}  // namespace

double award_points(const Problem& problem, const TestCase& test, CheckResult& checked) {
  if (checked.verdict == Verdict::WA && (checked.score || checked.share)) {
    // Where a package gives its tests no points of their own, a testlib checker's points are a share of 1.
    if (checked.score && test.checker_score == CheckerScore::percent) checked.share = *checked.score / 100;
    const bool absolute = !checked.share && test.checker_score != CheckerScore::ignored;
    const double share = std::min(checked.share.value_or(checked.score.value_or(0)), 1.0);
    if (absolute && test.points > 0 && *checked.score > test.points + kRounding) {
      checked = {{Verdict::JE,
                  "the checker gave " + to_text(*checked.score) + " points for a test worth " + to_text(test.points)}};
      return 0;
    }
    const double points = absolute ? std::min(*checked.score, test.points) : share * test.points;
    if (absolute ? *checked.score > 0 && points >= test.points - kRounding : share >= 1) checked = {};
    return problem.scored ? points : 0;
  }
  if (checked.verdict != Verdict::AC) return test.reject_points;
  if (test.checker_score == CheckerScore::ignored) return test.points;
  if (const std::string fault = score_fault(test, checked); !fault.empty()) {
    checked = {{Verdict::JE, "the checker wrote " + fault}};
    return 0;
  }
  return checked.score.value_or(checked.share.value_or(1) * test.points);
}

}  // namespace gavel
