#include "runner/report/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/model/standings.hpp"
#include "runner/report/counterexample.hpp"
#include "runner/report/terminal_course.hpp"

namespace gavel {
namespace {

constexpr std::size_t kNameColumns = 32;
constexpr std::size_t kProblemColumns = 16;
constexpr std::size_t kReasonIndent = 6;

std::string heading(const ProblemSummary& problem, const Style& style) {
  const std::string title = problem.title == problem.name ? "" : printable(problem.title) + ", ";
  const std::string limits =
      problem.takes_outputs ? "output only" : to_text(problem.time_limit) + ", " + to_text(problem.memory_limit);
  return style.bold(printable(problem.name)) +
         style.faint(fmt::format("  {}{}, {}", title, plural(problem.test_count, "test"), limits));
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

// A long name must not crowd out the id, which may be all that tells two people apart.
std::string name_cell(const std::string& name, const std::string& id) {
  return with_id(excerpt(name, kNameColumns), excerpt(id, kNameColumns));
}

// The end of what a rejected program and the interactor said to each other.
std::string exchange_lines(const SubmissionResult& result, const Style& style) {
  constexpr std::size_t kMostLines = 16;
  constexpr std::size_t kColumns = 72;
  std::string text;
  for (const TestResult& test : result.tests) {
    if (!test.evidence || &test != verdicts_test(result)) continue;
    std::vector<std::string_view> lines = split_lines(test.evidence->exchange);
    if (lines.size() > kMostLines) {
      lines.erase(lines.begin(), lines.end() - kMostLines);
      lines.front() = "…";
    }
    for (const std::string_view line : lines)
      text += std::string(kReasonIndent + 2, ' ') + style.faint(excerpt(line, kColumns)) + "\n";
  }
  return text;
}

void add_row(Table& table, const SubmissionResult& result, const Style& style) {
  const bool ran = !result.tests.empty();
  std::string below = style.paragraph(printable(result.message), kReasonIndent);
  below += exchange_lines(result, style) + explanation_lines(result, style, kReasonIndent);
  if (result.verdict != Verdict::AC) {
    below +=
        style.paragraph(other_failures(result), kReasonIndent) + style.paragraph(group_scores(result), kReasonIndent);
  }
  std::vector<std::string> cells{
      name_cell(result.submission.contestant, result.submission.id),
      excerpt(fs::path(result.submission.path).filename().native(), kNameColumns),
      style.verdict(result.verdict),
      result.score ? to_text(*result.score) : "-",
      ran ? fmt::format("{:.2f} s", result.cpu().count()) : "-",
      ran ? fmt::format("{:.1f} MiB", static_cast<double>(result.memory().kib()) / 1024) : "-"};
  if (!result.worker.empty()) cells.push_back(style.faint(excerpt(result.worker, kNameColumns)));
  table.add(cells, below);
}

std::string totals(const Results& results, const Style& style) {
  std::vector<std::string> parts;
  for (const Verdict verdict : kVerdicts) {
    const auto count = std::ranges::count(results.submissions, verdict, &SubmissionResult::verdict);
    if (count > 0) parts.push_back(fmt::format("{} {}", count, style.verdict(verdict)));
  }
  return plural(results.submissions.size(), "submission") + ": " + join(parts, ", ");
}

// The verdicts are padded to one width, so that the scores before them line up.
std::string score_cell(const Entry& entry, const Style& style) {
  const SubmissionResult* result = entry.counted();
  const std::optional<double> score = entry.score();
  const std::string number = (score ? to_text(*score) : "?");
  if (result == nullptr) return score == 0 ? style.faint("-    ") : number + "    ";
  return style.verdict(result->verdict, fmt::format("{} {:3}", number, to_text(result->verdict)));
}

std::string scoreboard(const Results& results, const std::vector<Standing>& standings, const Style& style) {
  Table table("rl" + std::string(results.problems.size() + 1, 'r'));
  std::vector<std::string> cells{style.faint("Rank"), style.faint("Contestant")};
  for (const ProblemSummary& problem : results.problems)
    cells.push_back(style.faint(excerpt(problem.name, kProblemColumns)));
  cells.push_back(style.faint("Total"));
  table.add(cells);
  for (const Standing& standing : standings) {
    cells = {standing.rank ? std::to_string(*standing.rank) : "?", name_cell(standing.name, standing.id)};
    for (const Entry& entry : standing.entries) cells.push_back(score_cell(entry, style));
    cells.push_back(style.bold(to_text(standing.points) + (standing.is_complete() ? "" : "+?")));
    table.add(cells);
  }
  std::string text = style.bold("Scoreboard") + "  " + totals(results, style) + "\n" + table.render(2);
  if (std::ranges::any_of(results.missing, &Missing::in_doubt))
    text += style.paragraph("? Nothing tells which submission is theirs, so the score is unknown.", 2);
  if (!std::ranges::all_of(standings, &Standing::is_complete) &&
      std::ranges::any_of(results.submissions, &SubmissionResult::has_judge_error)) {
    text += style.paragraph("? The judge failed (JE), so the score is unknown. It is not a zero.", 2);
  }
  if (const std::string note = ranking_note(results); !note.empty()) text += style.paragraph(printable(note), 2);
  return text;
}

}  // namespace

std::string group_scores(const SubmissionResult& result) {
  std::vector<std::string> parts;
  for (const GroupResult& group : result.groups) {
    if (!contains(group.name, "/") || std::ranges::count(group.name, '/') > 1) continue;
    parts.push_back(printable(group.name.substr(group.name.find('/') + 1)) + " " + to_text(group.score) +
                    (group.max_score ? "/" + to_text(*group.max_score) : ""));
  }
  return join(parts, ", ");
}

std::string explanation_lines(const SubmissionResult& result, const Style& style, std::size_t indent) {
  std::string lines;
  if (result.cause) lines += cause_block(*result.cause, style, indent, cause_label(result));
  if (!result.hint.empty()) lines += style.paragraph("hint: " + printable(result.hint), indent);
  for (const std::string& note : result.submission.notes) lines += style.paragraph("note: " + printable(note), indent);
  return lines;
}

void write_leftovers(std::ostream& out, const Results& results, const Style& style) {
  if (results.unmatched.empty() && results.missing.empty()) return;
  out << style.bold("Not graded") << '\n';
  for (const Unmatched& file : results.unmatched) out << style.paragraph(printable(file.path + ": " + file.reason), 2);
  for (const Missing& missing : results.missing) {
    out << style.paragraph(
        printable(with_id(missing.contestant, missing.id) + ", " + missing.problem + ": " + describe(missing)), 2);
  }
  out << '\n';
}

void write_terminal_report(std::ostream& out, const Results& results, const Style& style) {
  for (const ProblemSummary& problem : results.problems) {
    Table table("lllrrrl");
    std::vector<std::string> titles{"Contestant", "File", "Verdict", "Score", "Time", "Memory"};
    if (!results.workers.empty()) titles.emplace_back("Worker");
    for (std::string& title : titles) title = style.faint(title);
    table.add(titles);
    for (const SubmissionResult& result : results.submissions) {
      if (result.submission.problem == problem.name) add_row(table, result, style);
    }
    out << heading(problem, style) << '\n' << table.render(2) << '\n';
  }
  if (results.marks.empty()) write_leftovers(out, results, style);
  write_copies(out, results, style);
  write_adjusted_marks(out, results, style);
  if (results.marks.empty() && results.submissions.size() + results.missing.size() > 1) {
    out << scoreboard(results, rank_contestants(results), style);
  } else {
    out << totals(results, style) << '\n';
  }
  write_changes(out, results, style);
  write_checklist(out, results, style);
}

}  // namespace gavel
