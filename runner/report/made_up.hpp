#pragma once

#include <sstream>

#include "runner/model/results.hpp"

// Results for the tests of the reports.
namespace gavel::made_up {

inline constexpr const char* kMarkup =
    R"x(</noscript></code><img src=x onerror="alert(1)"><script>alert(2)</script>{{title}})x";

inline Results contest(std::size_t tests = 1) {
  return {
      .problems = {{"a", "Apples", Seconds(1), mib(256), 100, tests}, {"b", "Bees", Seconds(1), mib(256), 100, tests}}};
}

// With one test, which has that verdict.
inline SubmissionResult& add(Results& results, const std::string& name, const std::string& problem, Verdict verdict,
                             std::optional<double> score, const std::string& id = {}) {
  SubmissionResult& result = results.submissions.emplace_back();
  result.submission = {name, id, problem, problem + ".c"};
  result.verdict = verdict;
  result.score = score;
  if (verdict != Verdict::AC) result.message = "why";
  if (verdict == Verdict::CE) return result;
  result.tests.push_back({{verdict, result.message}, "secret/1"});
  if (verdict != Verdict::AC) result.deciding_test = 0;
  return result;
}

inline std::string text_of(void (*write)(std::ostream&, const Results&), const Results& results) {
  std::ostringstream out;
  write(out, results);
  return out.str();
}

}  // namespace gavel::made_up
