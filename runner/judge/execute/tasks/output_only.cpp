// A submission is the outputs themselves. Each is checked as a program's would be, and a missing one is wrong.

#include "runner/base/output_names.hpp"
#include "runner/judge/execute/checker.hpp"
#include "runner/judge/execute/task_type.hpp"

namespace gavel {
namespace {

TestRun judge_handed_output(const Executor& executor, const OpenTest& test, const Solution& solution,
                            const fs::path& feedback) {
  if (solution.is_reference) return kBatchTask.run(executor, test, solution, feedback);

  const fs::path file = output_for(*solution.program, test.settings.name);
  TestRun run;
  if (is_file(file)) {
    run.output = open_file(file);
    run.result = check_output(executor, test, run.output.get(), feedback);
  } else {
    const std::string message = OutputNames::usual_name(test.settings.name) + " was not handed in";
    run.result = {{Verdict::WA, message, message}};
  }
  return run;
}

CheckResult check_handed_output_again(const Executor& executor, const OpenTest& test, const Solution& solution,
                                      const TestRun& run, const fs::path& feedback) {
  return run.output ? kBatchTask.repeat(executor, test, solution, run, feedback) : CheckResult();
}

}  // namespace

const TaskRunner kOutputOnlyTask{
    .phrase = "an output-only", .takes_outputs = true, .run = judge_handed_output, .repeat = check_handed_output_again};

}  // namespace gavel
