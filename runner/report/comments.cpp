#include "runner/report/comments.hpp"

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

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
    text += ". Cause: " + describe(*cause);
  }
  return result.hint.empty() ? text : text + ". Hint: " + result.hint;
}

}  // namespace

std::string account_of(const Mark& mark) {
  if (!mark.is_adjusted() && mark.lateness.empty()) return {};
  std::string text = "raw score " + mark_text(mark.raw);
  if (mark.penalty != 0 || !mark.lateness.empty())
    text += ", penalty " + to_text(mark.penalty) + " (" + mark.lateness + ")";
  if (mark.override_score) text += ", override " + to_text(*mark.override_score);
  return text + ", mark " + mark_text(mark.value);
}

std::string comment_on(const Entry& entry, const ProblemSummary& problem) {
  const std::optional<double> score = entry.score();
  std::vector<std::string> parts{
      problem.name + ": " +
      (score ? to_text(*score) + (problem.max_score ? " of " + to_text(*problem.max_score) : "") : "no mark yet") +
      ", " +
      (entry.counted() != nullptr ? outcome_for_contestant(*entry.counted())
                                  : describe(entry.missing != nullptr ? *entry.missing : Missing()))};
  if (entry.counted() != nullptr)
    parts.push_back(excerpt(join(entry.counted()->submission.notes, "; "), kReasonColumns));
  if (entry.mark != nullptr) parts.insert(parts.end(), {account_of(*entry.mark), entry.mark->comment});
  std::erase(parts, "");
  return join(parts, " — ");
}

std::string change_text(const MarkChange& change) { return mark_text(change.from) + " → " + mark_text(change.to); }

}  // namespace gavel
