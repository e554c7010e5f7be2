#include "runner/author/examples/promises.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/author/examples/example_runs.hpp"

namespace gavel {
namespace {

constexpr double kRounding = 1e-6;

bool is_among(Verdict verdict, const Arguments& names) {
  const bool overran = verdict == Verdict::MLE || verdict == Verdict::OLE;
  return std::ranges::count(names, to_text(verdict)) > 0 || (overran && std::ranges::count(names, "RTE") > 0);
}

bool some_test_gets(const SubmissionResult& result, const Promise& promise, const Arguments& names) {
  return std::ranges::any_of(result.tests, [&](const TestResult& test) {
    return covers(promise, test.name) && is_among(test.verdict, names);
  });
}

std::string what_it_gets(const SubmissionResult& result) {
  return result.verdict == Verdict::AC ? "passes every test"
                                       : fmt::format("gets {} on {}", to_text(result.verdict), result.message);
}

std::optional<std::string> broken_overall(const Task& task, const Promise& promise, const SubmissionResult& result) {
  if (promise.overall.empty() || is_among(result.package_verdict, {promise.overall})) return std::nullopt;
  // The legacy format lets a program that is too slow, or crashes, be wrong on an earlier test.
  const bool may_come_later = !task.scoring.is_scored && (promise.overall == "TLE" || promise.overall == "RTE");
  if (may_come_later && some_test_gets(result, promise, {promise.overall})) return std::nullopt;
  if (task.scoring.is_scored && result.package_verdict == Verdict::AC) {
    return fmt::format("promises {}, but it is accepted with {} points", promise.overall, to_text(*result.score));
  }
  return fmt::format("promises {}, but it {}", promise.overall, what_it_gets(result));
}

std::optional<std::string> broken_score(const Task& task, const Promise& promise, const SubmissionResult& result) {
  if (promise.not_full_score && has_full_score(task, result))
    return "promises less than the full score, but it gets that";
  if (!promise.score) return std::nullopt;
  std::map<std::string, double> scores;
  if (promise.tests.empty()) scores[""] = *result.score;
  for (const Group& group : task.groups) {
    // A pattern for a group matches those within it too, but the score is the group's own.
    const bool same_depth = std::ranges::count(group.name, '/') == std::ranges::count(promise.tests, '/');
    if (promise.tests.empty() || group.name.empty() || !same_depth || !covers(promise, group.name)) continue;
    const auto found = std::ranges::find(result.groups, group.name, &GroupResult::name);
    scores[" on " + group.name] = found == result.groups.end() ? 0 : found->score;
  }
  if (scores.empty()) return "promises a score on '" + promise.tests + "', which is no scored group";
  const auto [low, high] = *promise.score;
  for (const auto& [where, score] : scores) {
    if (score >= low - kRounding && score <= high + kRounding) continue;
    return fmt::format("promises {} points{}, but it gets {}",
                       low == high ? to_text(low) : to_text(low) + " to " + to_text(high), where, to_text(score));
  }
  return std::nullopt;
}

}  // namespace

bool is_meant_to_pass(const Example& example) {
  return example.name.starts_with("accepted/") || std::ranges::any_of(example.promises, [](const Promise& promise) {
           return promise.tests.empty() && promise.permitted == Arguments{"AC"};
         });
}

bool has_full_score(const Task& task, const SubmissionResult& result) {
  const double best =
      task.scoring.lower_is_better ? task.groups.front().min_score : task.scoring.max_score.value_or(HUGE_VAL);
  return result.package_verdict == Verdict::AC && std::abs(*result.score - best) <= kRounding;
}

std::optional<std::string> broken_promise(const Task& task, const Promise& promise, const SubmissionResult& result) {
  for (const TestResult& test : result.tests) {
    if (promise.permitted.empty() || !covers(promise, test.name) || is_among(test.verdict, promise.permitted)) continue;
    return fmt::format("permits only {}, but it gets {} on {}{}", join(promise.permitted, ", "), to_text(test.verdict),
                       test.name, test.message.empty() ? "" : ": " + test.message);
  }
  if (!promise.required.empty() && !some_test_gets(result, promise, promise.required)) {
    return fmt::format("requires {} on some test{}, but it {}", join(promise.required, " or "),
                       promise.tests.empty() ? "" : " of " + promise.tests, what_it_gets(result));
  }
  if (!promise.endings.empty() && !is_among(result.package_verdict, promise.endings))
    return fmt::format("promises {}, but it {}", join(promise.endings, " or "), what_it_gets(result));
  if (auto fault = broken_overall(task, promise, result)) return fault;
  return broken_score(task, promise, result);
}

}  // namespace gavel
