#include "runner/report/problem_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "runner/base/text.hpp"
#include "runner/report/filters.hpp"
#include "runner/report/score_text.hpp"

namespace gavel {
namespace {

constexpr std::size_t kHardestTests = 4;
constexpr std::size_t kMostSingleScores = 6;
constexpr double kBands = 5;

using Counted = std::vector<const SubmissionResult*>;

View bar(std::string_view label, std::size_t people, std::size_t everyone) {
  return View().set("label", label).count("people", people).count("everyone", everyone);
}

void add_verdicts(View& view, const Counted& counted, std::size_t everyone) {
  std::size_t before = 0;
  const auto add = [&](std::string_view verdict, std::string_view words, std::size_t people) {
    if (people == 0) return;
    view.add("verdicts", bar(words, people, everyone).set("verdict", verdict).count("before", before));
    before += people;
  };
  for (const Verdict verdict : kVerdicts) {
    add(to_text(verdict), in_words(verdict), std::ranges::count(counted, verdict, &SubmissionResult::verdict));
  }
  add("missing", "no submission", everyone - counted.size());
}

// A bar for each score while there are few. Otherwise one for the best, and bands below it.
void add_spread(View& view, const std::vector<Standing>& standings, const ProblemSummary& problem, std::size_t index) {
  const std::size_t everyone = standings.size();
  std::map<double, std::size_t, std::greater<>> people;
  for (const Standing& standing : standings) {
    const Entry& entry = standing.entries[index];
    if (const std::optional<double> score = entry.score(); score && (entry.counted() != nullptr || *score != 0))
      ++people[*score];
  }
  view.flag("scored", !people.empty());
  std::vector<std::pair<std::string, std::size_t>> shown;
  for (const auto& [score, count] : people) {
    const std::string text = score_text(score, problem.max_score);
    if (shown.empty() || shown.back().first != text) shown.emplace_back(text, 0);
    shown.back().second += count;
  }
  if (shown.size() <= kMostSingleScores) {
    for (const auto& [text, count] : shown) view.add("spread", bar(text, count, everyone));
    return;
  }
  const double top = std::max(people.begin()->first, problem.max_score.value_or(people.begin()->first));
  const double bottom = std::min(people.rbegin()->first, 0.0);
  const double width = (top - bottom) / kBands;
  std::vector<std::size_t> bands(static_cast<std::size_t>(kBands));
  for (const auto& [score, count] : people) {
    if (score < top) bands[static_cast<std::size_t>(std::min((score - bottom) / width + 1e-9, kBands - 1))] += count;
  }
  view.add("spread", bar(score_text(top), people[top], everyone));
  for (std::size_t band = bands.size(); band-- > 0;) {
    const double low = bottom + width * static_cast<double>(band);
    view.add("spread", bar(score_text(low) + " to <" + score_text(low + width), bands[band], everyone));
  }
}

bool is_failure(const TestResult& test) { return test.verdict != Verdict::AC && test.verdict != Verdict::JE; }

void add_failed_tests(View& view, const Results& results, const std::vector<Standing>& standings, std::size_t index) {
  std::map<std::string, std::vector<std::size_t>> failures;  // the cells, row by row
  std::size_t stopped = 0;
  for (std::size_t row = 0; row < standings.size(); ++row) {
    const SubmissionResult* result = standings[row].entries[index].counted();
    if (result == nullptr) continue;
    std::set<std::string_view> run;  // a test may count in several groups
    for (const TestResult& test : result->tests) {
      if (run.insert(test.name).second && is_failure(test))
        failures[test.name].push_back(row * results.problems.size() + index);
    }
    stopped +=
        std::ranges::any_of(result->tests, is_failure) && run.size() < results.problems[index].test_count ? 1 : 0;
  }
  view.set("stopped", stopped > 0 ? plural(stopped, "submission") : "").flag("failed", !failures.empty());
  std::vector<std::pair<std::string, std::vector<std::size_t>>> tests(failures.begin(), failures.end());
  std::ranges::sort(tests, [](const auto& a, const auto& b) {
    return a.second.size() != b.second.size() ? a.second.size() > b.second.size() : natural_less(a.first, b.first);
  });
  for (std::size_t rank = 0; rank < tests.size(); ++rank) {
    const View filter = filter_view(fmt::format("test-{}-{}", index, rank), tests[rank].first, tests[rank].second);
    view.add("failing", filter);
    if (rank < kHardestTests) view.add("hardest", filter);
  }
}

}  // namespace

View problem_view(const Results& results, const std::vector<Standing>& standings, std::size_t index) {
  const ProblemSummary& problem = results.problems[index];
  Counted counted;
  for (const Standing& standing : standings) {
    if (const SubmissionResult* result = standing.entries[index].counted()) counted.push_back(result);
  }
  View view;
  view.set("problem", problem.title).set("tests", plural(problem.test_count, "test"));
  view.set("time_limit", to_text(problem.time_limit)).set("memory_limit", to_text(problem.memory_limit));
  view.count("solved", std::ranges::count(counted, Verdict::AC, &SubmissionResult::verdict));
  view.count("everyone", standings.size());
  add_verdicts(view, counted, standings.size());
  add_spread(view, standings, problem, index);
  view.set("spread_title", results.marks.empty() ? "Scores" : "Marks");
  add_failed_tests(view, results, standings, index);
  return view;
}

}  // namespace gavel
