#include "runner/engine/rivals.hpp"

#include <algorithm>
#include <span>

#include "runner/base/text.hpp"

namespace gavel {
namespace {

bool passes_any(const SubmissionResult& result) {
  return result.score.value_or(0) > 0 || std::ranges::count(result.tests, Verdict::AC, &TestResult::verdict) > 0;
}

bool is_module_of(const Submission& rival, const Submission& first) {
  return std::ranges::count(first.snapshot->files, rival.entry, &SourceFile::name) > 0;
}

bool is_later_revision(const Submission& rival, const Submission& first) {
  return rival.path == first.path &&
         std::pair(rival.handed_in, rival.flagged_late) > std::pair(first.handed_in, first.flagged_late);
}

bool needs_trial(const SubmissionResult& result) {
  const std::vector<Submission>& rivals = result.submission.rivals;
  const auto is_tied = [&](const Submission& rival) {
    return is_later_revision(rival, result.submission) ||
           (rival.is_as_likely && !is_module_of(rival, result.submission));
  };
  return !rivals.empty() && result.verdict != Verdict::JE &&
         (result.verdict != Verdict::AC || std::ranges::any_of(rivals, is_tied));
}

// A course may have learnt since whose the submission is, and when it came.
Submission in_place_of(const Submission& submission, Submission rival) {
  rival.contestant = submission.contestant;
  rival.id = submission.id;
  if (!rival.handed_in) rival.handed_in = submission.handed_in;
  return rival;
}

// The last revision of the first that changed its score.
const SubmissionResult* latest_in_use(std::span<const SubmissionResult> tried) {
  const SubmissionResult* latest = tried.data();
  for (const SubmissionResult& one : tried) {
    if (is_later_revision(one.submission, tried.front().submission) && one.score != latest->score) latest = &one;
  }
  return latest;
}

// Of the first's results in its working folders, that in which it does best.
const SubmissionResult* in_best_folder(std::span<const SubmissionResult> tried) {
  const auto merit = [](const SubmissionResult& one) { return std::pair(one.score, passes_any(one)); };
  const SubmissionResult* best = tried.data();
  for (const SubmissionResult& one : tried) {
    if (one.submission.working_folder && merit(one) > merit(*best)) best = &one;
  }
  return best;
}

// The one that counts, of the results of a submission and then its rivals. Null if that stays open.
const SubmissionResult* winner(std::span<const SubmissionResult> tried) {
  if (const SubmissionResult* latest = latest_in_use(tried); latest != tried.data()) return latest;
  const SubmissionResult* first = in_best_folder(tried);
  const SubmissionResult* best = nullptr;
  for (const SubmissionResult& listed : tried) {
    if (&listed != tried.data() && !listed.submission.is_as_likely) continue;
    const SubmissionResult& one = &listed == tried.data() ? *first : listed;
    if (one.verdict == Verdict::JE) return nullptr;
    // A module may print something by the way.
    const bool is_module =
        one.submission.path != tried.front().submission.path && is_module_of(one.submission, tried.front().submission);
    if (is_module ? one.verdict != Verdict::AC : !passes_any(one)) continue;
    if (best != nullptr && std::abs(one.score.value() - best->score.value()) > kScoreNoise) return nullptr;
    if (best == nullptr) best = &one;
  }
  if (best == nullptr) return std::ranges::any_of(tried, passes_any) ? nullptr : tried.data();
  // The likeliest may be a stub that passes a test by chance.
  const bool is_outdone =
      best->verdict != Verdict::AC && std::ranges::count(tried, Verdict::AC, &SubmissionResult::verdict) > 0;
  return is_outdone ? nullptr : best;
}

std::string rivalry(std::span<const SubmissionResult> tried) {
  std::vector<std::string> outcomes;
  for (const SubmissionResult& one : tried) {
    if (&one == tried.data() || passes_any(one) || one.verdict == Verdict::JE)
      outcomes.push_back(one.submission.entry + " (" + std::string(to_text(one.verdict)) + ")");
  }
  return "nothing tells which of " + join(outcomes, ", ") +
         " is the one to grade; remove the others from the hand-in, and grade again";
}

// Mends the list of files that are not graded, once another has taken the first's place, or none.
void relist(std::vector<Unmatched>& unmatched, const Submission& first, const Submission* rival) {
  for (Unmatched& file : unmatched) {
    if (file.contestant != first.contestant || file.id != first.id) continue;
    if (rival != nullptr && file.path == rival->path) file.path = first.path;
    if (!file.reason.ends_with(first.entry + " is graded in its place")) continue;
    file.reason =
        rival != nullptr ? rival->entry + " is graded in its place" : "one of several programs that could be meant";
  }
}

}  // namespace

void settle_rivals(Results& results, const GradeSome& grade) {
  std::vector<SubmissionResult*> open;
  std::vector<Submission> candidates;
  for (SubmissionResult& result : results.submissions) {
    if (!needs_trial(result)) continue;
    open.push_back(&result);
    candidates.push_back(result.submission);
    for (const Submission& rival : result.submission.rivals)
      candidates.push_back(in_place_of(result.submission, rival));
  }
  if (open.empty()) return;
  const std::vector<SubmissionResult> trial = grade(candidates, true);

  std::vector<SubmissionResult*> replaced;
  std::vector<Submission> winners;
  std::span<const SubmissionResult> rest = trial;
  for (SubmissionResult* result : open) {
    const std::span<const SubmissionResult> tried = rest.first(result->submission.rivals.size() + 1);
    rest = rest.subspan(tried.size());
    const SubmissionResult* best = winner(tried);
    if (best == nullptr) {
      relist(results.unmatched, result->submission, nullptr);
      *result = withheld(*result, rivalry(tried));
    } else if (best != tried.data()) {
      relist(results.unmatched, result->submission, &best->submission);
      replaced.push_back(result);
      winners.push_back(best->submission);
      if (best->submission.working_folder) continue;  // it has a note of its own
      winners.back().notes.push_back(best->submission.path == result->submission.path
                                         ? "graded with the files of another attempt too, as they change its score"
                                         : "graded in place of " + result->submission.entry + ", which passes no test");
    }
  }
  if (winners.empty()) return;
  std::vector<SubmissionResult> graded = grade(winners, false);
  for (std::size_t index = 0; index < graded.size(); ++index) *replaced[index] = std::move(graded[index]);
}

}  // namespace gavel
