#include "runner/report/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr std::size_t kNameColumns = 32;
constexpr std::size_t kReasonIndent = 6;

std::string heading(const ProblemSummary& problem, const Style& style) {
  const std::string title = problem.title == problem.name ? "" : printable(problem.title) + ", ";
  return style.bold(printable(problem.name)) +
         style.faint(fmt::format("  {}{}, {}, {}", title, plural(problem.test_count, "test"),
                                 to_text(problem.time_limit), to_text(problem.memory_limit)));
}

// "group1 20/20, group2 0/80", for the groups that hold tests.
std::string group_scores(const SubmissionResult& result) {
  std::vector<std::string> parts;
  for (const GroupResult& group : result.groups) {
    if (!contains(group.name, "/") || std::ranges::count(group.name, '/') > 1) continue;
    parts.push_back(printable(group.name.substr(group.name.find('/') + 1)) + " " + to_text(group.score) +
                    (group.max_score ? "/" + to_text(*group.max_score) : ""));
  }
  return join(parts, ", ");
}

// With --all-tests, or in a scored problem, more than one test can fail.
std::string other_failures(const SubmissionResult& result) {
  constexpr std::size_t kMostNamed = 8;
  std::vector<std::string> failed;
  for (const TestResult& test : result.tests) {
    if (test.verdict != Verdict::AC) failed.push_back(printable(test.name) + " " + std::string(to_text(test.verdict)));
  }
  const std::size_t count = failed.size();
  if (count < 2) return {};
  failed.resize(std::min(count, kMostNamed));
  return fmt::format("failed {} of {}: {}{}", count, plural(result.tests.size(), "test"), join(failed, ", "),
                     count > kMostNamed ? ", …" : "");
}

void add_row(Table& table, const SubmissionResult& result, const Style& style) {
  const bool ran = !result.tests.empty();
  std::string below = style.paragraph(printable(result.message), kReasonIndent);
  if (result.verdict != Verdict::AC) {
    below +=
        style.paragraph(other_failures(result), kReasonIndent) + style.paragraph(group_scores(result), kReasonIndent);
  }
  table.add({excerpt(result.submission.contestant, kNameColumns),
             excerpt(fs::path(result.submission.path).filename().native(), kNameColumns), style.verdict(result.verdict),
             result.score ? to_text(*result.score) : "-", ran ? fmt::format("{:.2f} s", result.cpu().count()) : "-",
             ran ? fmt::format("{:.1f} MiB", static_cast<double>(result.memory().kib()) / 1024) : "-"},
            below);
}

std::string totals(const Results& results, const Style& style) {
  std::vector<std::string> parts;
  for (const Verdict verdict : kVerdicts) {
    const auto count = std::ranges::count(results.submissions, verdict, &SubmissionResult::verdict);
    if (count > 0) parts.push_back(fmt::format("{} {}", count, style.verdict(verdict)));
  }
  return plural(results.submissions.size(), "submission") + ": " + join(parts, ", ");
}

}  // namespace

void write_terminal_report(std::ostream& out, const Results& results, const Style& style) {
  for (const ProblemSummary& problem : results.problems) {
    Table table("lllrrr");
    table.add({style.faint("Contestant"), style.faint("File"), style.faint("Verdict"), style.faint("Score"),
               style.faint("Time"), style.faint("Memory")});
    for (const SubmissionResult& result : results.submissions) {
      if (result.submission.problem == problem.name) add_row(table, result, style);
    }
    out << heading(problem, style) << '\n' << table.render(2) << '\n';
  }
  if (!results.unmatched.empty()) {
    out << style.bold("Not graded") << '\n';
    for (const Unmatched& file : results.unmatched)
      out << style.paragraph(printable(file.path + ": " + file.reason), 2);
    out << '\n';
  }
  out << totals(results, style) << '\n';
}

}  // namespace gavel
