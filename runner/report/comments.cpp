#include "runner/report/comments.hpp"

#include <algorithm>
#include <array>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/report/small_failures.hpp"

namespace gavel {
namespace {

constexpr std::size_t kReasonColumns = 300;

std::string mark_text(std::optional<double> mark) { return mark ? to_text(*mark) : "none"; }

std::string outcome_for_contestant(const SubmissionResult& result) {
  std::string text(in_words(result.verdict));
  if (result.verdict == Verdict::JE) return "the judge failed, which is not a zero";
  if (result.verdict != Verdict::AC) text += ": " + excerpt(public_reason(result), kReasonColumns);
  if (std::optional<Cause> cause = result.cause) {
    const TestResult* test = deciding_test(result);
    if (test == nullptr || !test->shared) cause->text = cause->public_text;
    text += ". " + heading_of(*cause) + ": " + describe(*cause);
  }
  return result.hint.empty() ? text : text + ". Hint: " + result.hint;
}

}  // namespace

std::vector<std::string> steps_of(const Mark& mark) {
  std::vector<std::string> steps{mark.lateness};
  if (mark.penalty != 0) steps.push_back("the penalty is " + mark.rate);
  if (mark.override_score && !mark.lateness.empty()) steps.emplace_back("the override is the final mark");
  steps.push_back(mark.rounding);
  if (!mark.withheld.empty()) steps.push_back("there is no mark yet: " + mark.withheld);
  std::erase(steps, "");
  return steps;
}

std::string override_text(const Mark& mark) {
  if (mark.adjustment) return (*mark.adjustment < 0 ? "" : "+") + to_text(*mark.adjustment);
  return mark.override_score ? to_text(*mark.override_score) : "";
}

std::string account_of(const Mark& mark) {
  if (!mark.is_adjusted() && mark.lateness.empty() && (mark.value || !mark.raw)) return {};
  std::string text = "raw score " + mark_text(mark.raw);
  if (mark.penalty != 0) text += ", penalty " + to_text(mark.penalty);
  if (!override_text(mark).empty()) text += ", override " + override_text(mark);
  const std::string steps = join(steps_of(mark), "; ");
  return text + ", mark " + mark_text(mark.value) + (steps.empty() ? "" : " (" + steps + ")");
}

std::size_t withheld_marks(const Results& results) {
  return std::ranges::count_if(results.marks, [](const Mark& mark) { return !mark.value; });
}

std::string_view heading_of(Concern::Kind kind) {
  constexpr std::array kHeadings{"No mark yet", "To check", "Tests that nobody passed", "Files that were not graded",
                                 "No hand-in, and so a 0"};
  return kHeadings.at(static_cast<std::size_t>(kind));
}

std::string heading_of(const Cause& cause) {
  std::string label = label_of(cause);
  label[0] = static_cast<char>(label[0] - 'a' + 'A');
  return label;
}

std::string without_own_folders(std::string text, const Results& results) {
  for (const std::string& folder : results.own_folders) {
    if (folder.starts_with('/') || folder.starts_with("..")) text = replace_all(text, folder, "");
    if (text.starts_with(folder)) return text.substr(folder.size());
  }
  return text;
}

std::string comment_on(const Entry& entry, const ProblemSummary& problem) {
  const std::optional<double> score = entry.score();
  const Missing missing = entry.missing != nullptr ? *entry.missing : Missing();
  std::vector<std::string> parts{
      problem.name + ": " +
      (score ? to_text(*score) + (problem.max_score ? " of " + to_text(*problem.max_score) : "") : "no mark yet") +
      ", " +
      (entry.counted() != nullptr ? outcome_for_contestant(*entry.counted())
       : missing.in_doubt         ? missing.reason
                                  : describe(missing))};
  if (entry.counted() != nullptr && entry.counted()->small_failure)
    parts.push_back(describe(*entry.counted()->small_failure, "your program"));
  if (entry.counted() != nullptr)
    parts.push_back(excerpt(join(entry.counted()->submission.notes, "; "), kReasonColumns));
  if (entry.mark != nullptr) parts.insert(parts.end(), {account_of(*entry.mark), entry.mark->comment});
  std::erase(parts, "");
  return join(parts, " — ");
}

std::string change_text(const MarkChange& change) { return mark_text(change.from) + " → " + mark_text(change.to); }

}  // namespace gavel
