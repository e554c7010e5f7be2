#include "runner/cli/class_options.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"

namespace gavel::cli {
namespace {

void score_per_test(Problem& problem) {
  make_pass_fail(problem);
  for (TestCase& test : problem.tests) {
    test.points = *problem.max_score / static_cast<double>(problem.tests.size());
    test.reject_points = 0;
  }
  problem.groups.front().scoring = Group::Scoring::sum;
  problem.groups.front().stop_on_reject = false;
  problem.scored = true;
}

}  // namespace

Options class_options() {
  return {{"dry-run", "", "show who and what was recognised, and grade nothing"},
          {"encoding", "NAME", "of sources and file names that are not Unicode (default: GB18030)"},
          {"file-io", "", "programs read PROBLEM.in and write PROBLEM.out, as in NOIP"},
          {"per-test-score", "", "give a pass-fail problem the share of its tests that passed"}};
}

Collected collect_operands(const Invocation& invocation, const std::vector<Problem>& problems,
                           const Languages& languages) {
  const std::string encoding = invocation.has("encoding") ? invocation.text("encoding") : Submission().encoding;
  if (encoding.empty() || !convert_to_utf8("", encoding)) {
    throw InputError("--encoding: '" + encoding +
                     "' is no known encoding; try GB18030, BIG5, SHIFT_JIS, EUC-KR or WINDOWS-1252");
  }
  std::vector<ProblemName> names;
  names.reserve(problems.size());
  for (const Problem& problem : problems) names.push_back({problem.name, problem.title, problem.other_titles});
  return collect_submissions({invocation.operands.begin() + 1, invocation.operands.end()}, names, languages, encoding);
}

void require_submissions(const Invocation& invocation, const Intake& intake) {
  if (!intake.submissions.empty()) return;
  if (intake.unmatched.empty()) throw InputError(invocation.operands[1] + ": holds no files");
  const std::size_t others = intake.unmatched.size() - 1;
  throw InputError(
      intake.unmatched[0].path + ": " + intake.unmatched[0].reason +
      (others == 0 ? "" : "; " + plural(others, "more file") + " cannot be graded either (see --dry-run)"));
}

void apply_class_options(Problem& problem, const Invocation& invocation) {
  if (invocation.has("file-io")) {
    if (problem.interactor) throw InputError("--file-io: " + problem.name + " is interactive, and so has no files");
    problem.input_file = problem.name + ".in";
    problem.output_file = problem.name + ".out";
  }
  if (!invocation.has("per-test-score")) return;
  if (problem.scored) return log_note("--per-test-score: " + problem.name + " keeps its own scoring");
  score_per_test(problem);
}

}  // namespace gavel::cli
