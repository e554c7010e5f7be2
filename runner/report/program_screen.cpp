#include "runner/report/program_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "runner/base/unicode.hpp"
#include "runner/model/standings.hpp"
#include "runner/model/unanswered.hpp"
#include "runner/report/evidence_block.hpp"
#include "runner/report/small_failures.hpp"
#include "runner/report/terminal.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestTestName = 40;
constexpr std::size_t kMostFailuresShown = 5;

}  // namespace

void ProgramScreen::start(const Problem& problem, const Submission& submission) {
  task_ = problem.task;
  for (const TestCase& test : task_->tests)
    name_columns_ = std::max(name_columns_, display_width(excerpt(test.name, kLongestTestName)));
  const fs::path file = fs::path(submission.path).filename();
  const std::string title = problem.info.title == file.stem() ? "" : printable(problem.info.title) + ", ";
  const Limits& limits = task_->limits;
  const std::string allowed =
      task_->is<OutputOnly>() ? "output only" : to_text(limits.time.value()) + ", " + to_text(limits.memory);
  write(style_.bold(printable(file.native())) +
        style_.faint(fmt::format("  {}{}, {}", title, plural(task_->tests.size(), "test"), allowed)) + "\n");
}

bool ProgramScreen::was_only_run(const TestResult& test) const {
  return test.verdict == Verdict::AC && is_unanswered(task_->tests.at(test.index));
}

void ProgramScreen::show_test(const TestResult& test) {
  if (!shown_tests_.insert(test.index).second) return;
  const std::string name = excerpt(test.name, kLongestTestName);
  const std::string label = was_only_run(test)
                                ? style_.bold("ran")
                                : style_.verdict(test.verdict, fmt::format("{:3}", to_text(test.verdict)));
  const std::string usage = fmt::format("{:5.2f} s  {:6.1f} MiB{}", test.cpu.count(),
                                        static_cast<double>(test.memory.kib()) / 1024, test.cached ? "  cached" : "");
  const std::string padding(name_columns_ - std::min(name_columns_, display_width(name)), ' ');
  write(fmt::format("  {}  {}{}  {}\n", label, name, padding, style_.faint(usage)));
}

// The failures come last, so that they stay in view with the verdict.
std::string ProgramScreen::test_blocks(const SubmissionResult& result) const {
  const auto block = [&](const TestResult& test, const std::string& message) {
    return "\n" + style_.paragraph(printable(test.name + ": " + message), 0) +
           (test.evidence ? evidence_block(*test.evidence, !has_checker(*task_), style_) : "");
  };
  std::string text;
  for (const TestResult& test : result.tests) {
    if (was_only_run(test)) text += block(test, "it has no answer, so the output is not checked");
  }
  std::size_t failures = 0;
  std::set<std::string> messages;
  for (const TestResult& test : result.tests) {
    if (test.verdict == Verdict::AC) continue;
    const bool decides = &test == deciding_test(result) || &test == verdicts_test(result);
    if (!decides && (!test.evidence || failures >= kMostFailuresShown)) continue;
    // The same crash on another test tells nothing new.
    if (!messages.insert(test.message).second && test.verdict != Verdict::WA && !decides) continue;
    ++failures;
    text += block(test, test.message);
  }
  return text;
}

std::string ProgramScreen::verdict_lines(const SubmissionResult& result) const {
  const auto only_ran = static_cast<std::size_t>(
      std::ranges::count_if(result.tests, [&](const TestResult& test) { return was_only_run(test); }));
  const std::size_t passed = std::ranges::count(result.tests, Verdict::AC, &TestResult::verdict) - only_ran;
  if (result.verdict == Verdict::AC && passed == 0) return "No output was checked, as no test has an answer.\n";

  const TestResult* failed = verdicts_test(result);
  const bool has_own_reason =
      result.verdict != Verdict::AC && (failed == nullptr || result.message != failed->name + ": " + failed->message);
  std::string text(in_words(result.verdict));
  if (has_own_reason) {
    text += ": " + result.message;
  } else {
    if (failed != nullptr) text += " on " + failed->name;
    text += fmt::format("; passed {} of {}", passed, plural(result.tests.size() - only_ran, "test"));
    const std::size_t skipped = task_->tests.size() - std::min(task_->tests.size(), result.tests.size());
    if (skipped > 0) text += fmt::format("; --all-tests runs {} more", skipped);
  }
  if (task_->scoring.is_scored && result.score) {
    text += "; score " + to_text(*result.score);
    if (task_->scoring.max_score) text += " of " + to_text(*task_->scoring.max_score);
  }
  if (!result.worker.empty()) text += "; judged by " + result.worker;
  const std::string_view code = to_text(result.verdict);
  const std::string lines = style_.paragraph(fmt::format("{}  {}", code, printable(text)), 0);
  return style_.verdict(result.verdict) + lines.substr(code.size()) + style_.paragraph(group_scores(result), 2);
}

void ProgramScreen::show_verdict(const SubmissionResult& result) {
  const std::string verdict = verdict_lines(result);
  if (verdict == shown_verdict_) return;
  if (!shown_verdict_.empty()) {
    write("\n" + style_.paragraph("That verdict does not stand: the files could be read in another way.", 0));
    shown_tests_.clear();
  }
  shown_verdict_ = verdict;
  for (const TestResult& test : result.tests) show_test(test);
  if (result.verdict == Verdict::CE) write(log_block("Compiler", result.compiler_log, style_));
  write(test_blocks(result) + "\n" + verdict);
}

void ProgramScreen::finish(const Results& results) {
  const SubmissionResult& result = results.submissions.at(0);
  show_verdict(result);
  write(explanation_lines(result, style_, 2));
  if (!results.unmatched.empty()) write("\n");
  write_leftovers(out_, results, style_);
}

void ProgramScreen::show_small_failure(const SubmissionResult& result) {
  if (result.small_failure) write(style_.paragraph(describe(*result.small_failure, "the program"), 2));
}

void ProgramScreen::write(const std::string& text) {
  status_.end_progress();
  out_ << text << std::flush;
}

}  // namespace gavel
