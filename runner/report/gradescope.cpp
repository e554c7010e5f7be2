#include "runner/report/gradescope.hpp"

#include <nlohmann/json.hpp>
#include <ostream>

#include "runner/base/output_file.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/report/comments.hpp"
#include "runner/report/earlier.hpp"
#include "runner/report/file_names.hpp"

namespace gavel {
namespace {

nlohmann::ordered_json gradescope_test(const std::string& name, bool passed, const std::string& output) {
  return {{"name", printable(name)},
          {"status", passed ? "passed" : "failed"},
          {"output", printable_lines(output)},
          {"output_format", "text"},
          {"visibility", "visible"}};
}

// Without a score, Gradescope reports that the autograder failed, which is what a JE means.
void write_results_json(std::ostream& out, const Standing& standing, const Results& results) {
  nlohmann::ordered_json top;
  if (standing.is_complete()) top["score"] = standing.points;
  top["stdout_visibility"] = "hidden";
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    const ProblemSummary& problem = results.problems[index];
    const Entry& entry = standing.entries[index];
    const SubmissionResult* result = entry.counted();
    const std::string log =
        result != nullptr && result->verdict == Verdict::CE ? "\n\n" + result->log_for_contestant() : "";
    auto& whole = top["tests"].emplace_back(gradescope_test(
        problem.title, result != nullptr && result->verdict == Verdict::AC, comment_on(entry, problem) + log));
    if (standing.is_complete()) whole["score"] = entry.score().value_or(0);
    if (standing.is_complete() && problem.max_score) whole["max_score"] = *problem.max_score;
    if (result == nullptr) continue;
    for (const TestResult& test : result->tests) {
      top["tests"].push_back(gradescope_test(problem.title + ": " + test.name_for_contestant(),
                                             test.verdict == Verdict::AC,
                                             test.verdict == Verdict::AC ? ""
                                             : test.shared               ? test.message
                                                                         : public_reason(test)));
    }
  }
  out << top.dump(1) << '\n';
}

}  // namespace

bool is_gradescope_file(const fs::path& path) { return path == "-" || to_lower(path.extension().native()) == ".json"; }

void write_gradescope(const fs::path& path, const Results& results) {
  const std::vector<Standing> standings = rank_contestants(results);
  const auto write = [&](std::ostream& out, std::size_t index) { write_results_json(out, standings[index], results); };
  if (!is_gradescope_file(path)) {
    std::vector<std::string> names = file_names(standings, "");
    for (std::string& name : names) name += "/results.json";
    write_reports_into(path, names, "gradescope", is_gradescope_report, write);
  } else if (!standings.empty()) {
    write_report(path, [&](std::ostream& out) { write(out, 0); });
  }
}

}  // namespace gavel
