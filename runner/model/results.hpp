#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runner/base/units.hpp"
#include "runner/model/cause.hpp"
#include "runner/model/evidence.hpp"
#include "runner/model/marks.hpp"
#include "runner/model/small_failure.hpp"
#include "runner/model/submission.hpp"
#include "runner/model/verdict.hpp"

// Everything that a grading found. Every report is made from this one value.
namespace gavel {

struct Timing {
  Verdict verdict = Verdict::AC;
  Seconds cpu{};
  Seconds wall{};
};

struct TestResult : ExplainedVerdict {
  std::string name;
  std::size_t index = 0;  // into Task::tests
  double score = 0;
  Seconds cpu{};
  Seconds wall{};
  Bytes memory;
  bool shared = false;    // contestants may see the test, and so the whole message
  bool doubtful = false;  // near the time limit, or out of wall time on a busy machine
  bool cached = false;
  bool no_output = false;           // a WA of a run that printed nothing
  std::optional<Timing> first_try;  // if it was run again alone; the fields above are of the run that decided
  // Only if it was asked for. In Results, only the first failure, the tests of the largest losses and
  // shared tests have any.
  std::shared_ptr<const Evidence> evidence;
  std::shared_ptr<const WholeInput> whole_input;  // in Results, with the evidence
  double cost = 0;          // in Results: the points that it did not earn, where each test has its own
  std::string public_name;  // in Results, if its own name holds values of a secret test

  const std::string& name_for_contestant() const { return public_name.empty() ? name : public_name; }
};

struct GroupResult {
  std::string name;
  Verdict verdict = Verdict::AC;
  double score = 0;
  std::optional<double> max_score;
};

// Scores that are closer than this differ only by the rounding of their parts.
inline constexpr double kScoreNoise = 1e-7;

// The points that a group did not earn.
struct Loss {
  std::string group;
  double points = 0;
  double max_score = 0;
  std::string needs;                // the group for whose failure this one was not run, if any
  std::optional<std::size_t> test;  // into SubmissionResult::tests: the failed one that is to blame, if any
};

// Its verdict and message are those of the first failed test.
struct SubmissionResult : ExplainedVerdict {
  Submission submission;
  std::string language;         // its id in the language table
  std::optional<double> score;  // nothing for a JE
  // By the package's own rule, which for a scored problem may accept a submission that fails some tests.
  Verdict package_verdict = Verdict::AC;
  std::string hint;            // a likely cause of the verdict, which shows nothing of any test; may be empty
  std::optional<Cause> cause;  // of the deciding test's failure, if it was looked for and found
  std::string compiler_log;
  std::optional<std::string> public_log;  // in Results, if that may quote the problem's own code
  std::string build_note;                 // see Build::note
  std::string worker;                     // who judged it, in a cluster
  std::vector<GroupResult> groups;        // of a scored problem
  std::vector<TestResult> tests;
  std::vector<Loss> losses;  // the largest first
  // The failed test that matters most: that of the largest loss that has one, or else the one that gave the verdict.
  std::optional<std::size_t> deciding_test;
  std::optional<std::size_t> verdicts_test;  // the one that gave the verdict, only if that is another
  // In Results, if one was found; and with it, all on which it fails among those that the whole class was tried on.
  std::optional<SmallFailure> small_failure;
  std::vector<std::string> failed_small_inputs;

  // The greatest of any test.
  Seconds cpu() const;
  Bytes memory() const;
  bool has_judge_error() const;
  const std::string& log_for_contestant() const { return public_log ? *public_log : compiler_log; }
};

// A JE in place of the result, for one that rests on a guess.
SubmissionResult withheld(const SubmissionResult& result, std::string reason);

// Bounds the memory that one grading's pictures take, by leaving out those that come after it is spent.
class PictureBudget {
 public:
  void admit(SubmissionResult& result);

 private:
  Bytes spent_;
};

struct ProblemSummary {
  std::string name;
  std::string title;
  Seconds time_limit{};
  Bytes memory_limit;
  std::optional<double> max_score;
  std::size_t test_count = 0;
  bool lower_is_better = false;  // then only the score of an accepted submission counts
  bool takes_outputs = false;    // in place of programs, so its limits mean nothing
  bool is_proven = false;        // a model solution has got full marks
};

// A cluster's worker that judged something.
struct WorkerSummary {
  std::string name;
  std::string processor;
  std::vector<std::string> sandbox;
  std::map<std::string, std::string> toolchains;  // the version of each that it used, by language id
};

struct Results {
  std::vector<std::string> sandbox;  // the layers in force; in a cluster, on every one of these workers
  std::vector<WorkerSummary> workers;
  std::vector<ProblemSummary> problems;
  std::vector<SubmissionResult> submissions;
  std::vector<Unmatched> unmatched;
  std::vector<Missing> missing;
  std::vector<Copies> copies;
  std::vector<std::string> own_folders;  // the user's, which no page shows; each ends in a slash, the longest first
  // Only in a course.
  std::vector<Mark> marks;
  std::vector<MarkChange> changes;
  std::vector<std::string> warnings;  // about the marks as a whole
  std::vector<Concern> checklist;     // with those
};

}  // namespace gavel
