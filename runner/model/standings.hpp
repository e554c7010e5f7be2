#pragma once

#include "runner/model/results.hpp"

// The results by contestant, as every scoreboard and gradebook counts them. These values point into the Results.
namespace gavel {

// What one contestant handed in for one problem.
struct Entry {
  std::vector<const SubmissionResult*> submissions;  // the one that counts is first
  const Missing* missing = nullptr;
  const Mark* mark = nullptr;  // in a course

  const SubmissionResult* counted() const { return submissions.empty() ? nullptr : submissions.front(); }
  // 0 without a submission, and nothing where a JE leaves it unknown.
  std::optional<double> score() const {
    if (mark != nullptr) return mark->value;
    if (!submissions.empty()) return counted()->score;
    return missing != nullptr && missing->in_doubt ? std::nullopt : std::optional(0.0);
  }
};

struct Standing {
  std::string name;
  std::string id;
  std::vector<Entry> entries;  // one for each of Results::problems
  std::vector<const Unmatched*> unmatched;
  double points = 0;                // the sum of the scores that are known
  std::size_t low_count = 0;        // accepted problems in which a lower score is better
  double low_sum = 0;               // of their scores, which are among the points only if all problems are such
  std::optional<std::size_t> rank;  // equal totals share one; nothing if a score is unknown

  bool is_complete() const { return rank.has_value(); }
};

// Whatever the letter case, with numbers by their value, and then by id.
bool by_name(const Standing& a, const Standing& b);

// By points, then by the problems in which a lower score is better, then by name. A contestant's best submission to a
// problem counts. A JE might have been the best, so it yields only to a full score.
std::vector<Standing> rank_contestants(const Results& results);

bool lower_totals_are_better(const Results& results);
// What to say beside a scoreboard on which a higher score is not always better; else nothing.
std::string ranking_note(const Results& results);

// "Li Wei (1042)", or only the name.
std::string with_id(const std::string& name, const std::string& id);

// "no submission", with the reason if there is one.
std::string describe(const Missing& missing);

// A failure's reason for those who may not see the test.
inline const std::string& public_reason(const ExplainedVerdict& found) {
  return found.public_message.empty() ? found.message : found.public_message;
}

// The failed test that matters most, and the one that gave the verdict and the message. They differ only where a later
// group lost more points. Both are null if the verdict is not that of a test.
const TestResult* deciding_test(const SubmissionResult& result);
const TestResult* verdicts_test(const SubmissionResult& result);

// "cause", or "cause on secret/7" where the message is about another test.
std::string cause_label(const SubmissionResult& result);

}  // namespace gavel
