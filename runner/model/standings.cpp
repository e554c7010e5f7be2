#include "runner/model/standings.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "runner/base/text.hpp"

namespace gavel {
namespace {

// To the decimals that reports show, so that totals which look equal are a tie.
double rounded(double points) { return std::round(points * 1e4) / 1e4; }

bool has_accepted_score(const SubmissionResult* result) {
  return result != nullptr && result->package_verdict == Verdict::AC && result->score;
}

void put_best_first(Entry& entry, const ProblemSummary& problem, const Results& results) {
  const auto merit = [&](const SubmissionResult* result) {
    const bool is_marked = entry.mark != nullptr &&
                           entry.mark->submission == static_cast<std::size_t>(result - results.submissions.data());
    const bool full = result->score && problem.max_score && rounded(*result->score) >= rounded(*problem.max_score);
    const double score = result->score.value_or(0);
    return std::tuple(is_marked, full, !result->score, problem.lower_is_better && has_accepted_score(result),
                      problem.lower_is_better ? -score : score, result->verdict == Verdict::AC);
  };
  const auto best = std::ranges::max_element(entry.submissions, {}, merit);
  if (best != entry.submissions.end()) std::rotate(entry.submissions.begin(), best, best + 1);
}

std::vector<Standing> group_by_contestant(const Results& results) {
  std::map<std::pair<std::string, std::string>, Standing> people;
  const auto person = [&](const auto& item) -> Standing& {
    Standing& standing = people[{item.contestant, item.id}];
    if (standing.entries.empty()) standing = {item.contestant, item.id, std::vector<Entry>(results.problems.size())};
    return standing;
  };
  const auto entry = [&](const auto& item) -> Entry& {
    const auto problem = std::ranges::find(results.problems, item.problem, &ProblemSummary::name);
    return person(item).entries.at(problem - results.problems.begin());
  };
  for (const SubmissionResult& result : results.submissions) entry(result.submission).submissions.push_back(&result);
  for (const Missing& missing : results.missing) entry(missing).missing = &missing;
  for (const Mark& mark : results.marks) entry(mark).mark = &mark;
  for (const Unmatched& file : results.unmatched) {
    if (!file.contestant.empty()) person(file).unmatched.push_back(&file);
  }
  std::vector<Standing> standings;
  standings.reserve(people.size());
  for (auto& [key, standing] : people) standings.push_back(std::move(standing));
  return standings;
}

}  // namespace

bool by_name(const Standing& a, const Standing& b) {
  if (to_lower(a.name) != to_lower(b.name)) return natural_less(to_lower(a.name), to_lower(b.name));
  return a.name != b.name ? a.name < b.name : natural_less(a.id, b.id);
}

std::vector<Standing> rank_contestants(const Results& results) {
  std::vector<Standing> standings = group_by_contestant(results);
  const bool only_low = lower_totals_are_better(results);
  for (Standing& standing : standings) {
    for (std::size_t index = 0; index < standing.entries.size(); ++index) {
      Entry& entry = standing.entries[index];
      put_best_first(entry, results.problems[index], results);
      if (!results.problems[index].lower_is_better) {
        standing.points += entry.score().value_or(0);
      } else if (has_accepted_score(entry.counted())) {
        ++standing.low_count;
        standing.low_sum += *entry.score();
      }
    }
    standing.low_sum = rounded(standing.low_sum);
    standing.points = only_low ? standing.low_sum : rounded(standing.points);
  }
  const auto merit = [&](const Standing& standing) {
    return std::tuple(only_low ? 0 : standing.points, standing.low_count, -standing.low_sum);
  };
  std::ranges::sort(standings, [&](const Standing& a, const Standing& b) {
    return merit(a) != merit(b) ? merit(a) > merit(b) : by_name(a, b);
  });
  std::size_t rank = 1;
  for (std::size_t index = 0; index < standings.size(); ++index) {
    Standing& standing = standings[index];
    if (merit(standing) != merit(standings[rank - 1])) rank = index + 1;
    if (std::ranges::all_of(standing.entries, [](const Entry& entry) { return entry.score().has_value(); })) {
      standing.rank = rank;
    }
  }
  return standings;
}

bool lower_totals_are_better(const Results& results) {
  return std::ranges::all_of(results.problems, &ProblemSummary::lower_is_better);
}

std::string ranking_note(const Results& results) {
  std::vector<std::string> names;
  for (const ProblemSummary& problem : results.problems) {
    if (problem.lower_is_better) names.push_back(problem.name);
  }
  if (names.empty()) return {};
  return "In " + join(names, ", ") + ", a lower score is better, and only an accepted one counts." +
         (lower_totals_are_better(results) ? "" : " It is left out of the total, and breaks ties.");
}

std::string with_id(const std::string& name, const std::string& id) {
  return id.empty() || id == name ? name : name + " (" + id + ")";
}

std::string describe(const Missing& missing) {
  return missing.reason.empty() ? "no submission" : "no submission: " + missing.reason;
}

const TestResult* deciding_test(const SubmissionResult& result) {
  if (!result.deciding_test) return nullptr;
  const TestResult& test = result.tests.at(*result.deciding_test);
  return (test.verdict == Verdict::JE) == (result.verdict == Verdict::JE) ? &test : nullptr;
}

const TestResult* verdicts_test(const SubmissionResult& result) {
  const TestResult* deciding = deciding_test(result);
  return deciding != nullptr && result.verdicts_test ? &result.tests.at(*result.verdicts_test) : deciding;
}

std::string cause_label(const SubmissionResult& result) {
  const TestResult* test = deciding_test(result);
  const std::string label = result.cause ? label_of(*result.cause) : "cause";
  return test == verdicts_test(result) ? label : label + " on " + test->name;
}

}  // namespace gavel
