#include "runner/report/score_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace gavel {

std::string score_text(double score, std::optional<double> greatest) {
  const double size = std::abs(greatest.value_or(score));
  const int decimals = size > 0 && size < 1 ? std::min(2 - static_cast<int>(std::floor(std::log10(size))), 9) : 2;
  const double scale = std::pow(10.0, decimals);
  double steps = std::round(score * scale);
  if (steps == 0) steps = std::abs(score) > kScoreNoise ? std::copysign(1, score) : 0;
  if (greatest && *greatest > 0 && score < *greatest - kScoreNoise) {
    steps = std::min(steps, std::round(*greatest * scale) - 1);
  }
  std::string text = fmt::format("{:.{}f}", steps / scale, decimals);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::optional<double> greatest_total(const Results& results) {
  double total = 0;
  for (const ProblemSummary& problem : results.problems) {
    if (!problem.max_score) return std::nullopt;
    total += *problem.max_score;
  }
  return total;
}

double exact_total(const Standing& standing, const Results& results) {
  if (lower_totals_are_better(results)) return standing.points;
  double total = 0;
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    if (!results.problems[index].lower_is_better) total += standing.entries[index].score().value_or(0);
  }
  return total;
}

}  // namespace gavel
