// The problem's manager reads the input, talks to each process of the solution through a pair of named pipes, and
// prints the share of the points. A process that fails, or too much time in all of them together, earns nothing.

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <deque>

#include "runner/judge/execute/task_type.hpp"
#include "runner/judge/execute/tool_run.hpp"
#include "runner/sandbox/named_pipes.hpp"

namespace gavel {
namespace {

// How long the manager may go on after a process has failed. Many stubs crash because it has rejected the solution and
// closed the pipes, so its message may be the real reason.
constexpr Seconds kManagersLastWord{1};

// In the group, the processes of the solution come first, and the manager last.
class Session {
 public:
  Session(const Executor& executor, const OpenTest& test, const Solution& solution)
      : executor_(executor),
        count_(processes_of(executor.task)),
        pipes_(count_),
        input_(sealed_copy(test.input.get())) {
    const ToolCall call{
        .role = Role::manager, .program = executor.task.as<Communication>()->manager, .input = input_.get()};
    manager_ = set_up_tool(executor, call);
    save_contents(test.input.get(), fs::path(manager_.command.folder) / "input.txt");
    manager_.command.output = printed_.get();
    for (std::size_t index = 0; index < count_; ++index)
      connect(index, processes_.emplace_back(executor, test, solution).command);
  }

  TestRun run() {
    CommandGroup group{.on_end = std::bind_front(&Session::on_end, this)};
    for (const SolutionRun& process : processes_) group.commands.push_back(process.command);
    group.commands.push_back(manager_.command);
    std::vector<Outcome> outcomes = executor_.box.run(std::move(group));
    const CheckResult heard = hear(outcomes.back());
    outcomes.pop_back();

    TestRun run = judge_processes(outcomes);
    const bool failed = run.result.verdict != Verdict::AC;
    const bool manager_was_first = manager_.outcome.ended < run.outcome.ended;
    // One failure may have caused the other, and a busy machine may have seen them in the wrong order.
    run.doubtful |= manager_.outcome.disturbed ||
                    (failed && heard.verdict == Verdict::JE && manager_.outcome.stopped_by != Limit::cancelled);
    if (!failed && manager_.outcome.signal == SIGPIPE) {
      run.result = {{Verdict::WA, "the program stopped reading while the manager was still writing to it"}};
    } else if (!failed || (heard.verdict == Verdict::JE && manager_was_first && manager_.outcome.signal != SIGPIPE)) {
      run.result = heard;
    } else if (heard.verdict == Verdict::WA) {
      if (run.result.public_message.empty()) run.result.public_message = run.result.message;
      run.result.message += "; the manager said: " + heard.message;
    }
    return run;
  }

 private:
  void connect(std::size_t index, Command& process) {
    const NamedPipes::Pair& names = pipes_.names(index);
    Command& manager = manager_.command;
    manager.arguments.insert(manager.arguments.end(), {names.to_hub, names.from_hub});
    manager.named_pipes.insert(manager.named_pipes.end(), {names.to_hub, names.from_hub});
    manager.limits.wall += process.limits.wall;
    if (executor_.task.as<Communication>()->opens_own_pipes) {
      process.named_pipes = {names.from_hub, names.to_hub};
      process.arguments.insert(process.arguments.end(), {names.from_hub, names.to_hub});
    } else {
      pipes_.redirect(index, process);
    }
    if (count_ > 1) process.arguments.push_back(std::to_string(index));
  }

  CheckResult hear(const Outcome& outcome) {
    manager_.finish(outcome);
    return read_cms_verdict(manager_.outcome, manager_.command.limits, read_start(printed_.get(), kib(64)), "manager");
  }

  // After a failure, nothing that the others do can earn points.
  std::optional<Seconds> on_end(std::size_t index, const Outcome& outcome) {
    if (index < count_) {
      pipes_.partner_ended(index);
      return outcome.exited_with(0) ? std::nullopt : std::optional(kManagersLastWord);
    }
    pipes_.hub_ended();
    const bool failed = hear(outcome).verdict == Verdict::JE && outcome.signal != SIGPIPE;
    return failed ? std::optional(Seconds()) : std::nullopt;
  }

  // The verdict of the first process to fail, or else that of their time together.
  TestRun judge_processes(std::vector<Outcome>& outcomes) const {
    const SolutionRun& any = processes_.front();
    TestRun run{.outcome = outcomes.front(), .limits = any.command.limits};
    Measurement all;
    for (std::size_t index = 0; index < count_; ++index) {
      Outcome& outcome = outcomes[index];
      const bool cancelled = outcome.stopped_by == Limit::cancelled;
      ExplainedVerdict verdict = cancelled ? ExplainedVerdict() : processes_[index].classify(outcome);
      if (verdict.verdict != Verdict::AC) processes_[index].rule_out_trouble(outcome);
      if (verdict.verdict != Verdict::AC && (run.result.verdict == Verdict::AC || outcome.ended < run.outcome.ended)) {
        if (count_ > 1) verdict.message = fmt::format("process {}: {}", index, verdict.message);
        run.result = {std::move(verdict)};
        run.outcome = outcome;
      }
      run.doubtful |= is_doubtful(outcome, any.limits);
      all.cpu += outcome.cpu;
      all.memory = std::max(all.memory, outcome.memory);
    }
    run.outcome.cpu = all.cpu;
    run.outcome.memory = all.memory;

    SolutionLimits together = any.limits;
    together.extra_time *= static_cast<double>(count_);
    if (run.result.verdict == Verdict::AC) {
      run.result = {classify(Outcome{all, {}}, together, false)};
      run.doubtful |= is_doubtful(all, together);
    }
    return run;
  }

  const Executor& executor_;
  std::size_t count_;
  NamedPipes pipes_;
  Fd input_;
  Fd printed_ = memory_file();
  ToolRun manager_;
  std::deque<SolutionRun> processes_;
};

TestRun run_communication(const Executor& executor, const OpenTest& test, const Solution& solution,
                          const fs::path& /*feedback*/) {
  return Session(executor, test, solution).run();
}

}  // namespace

const TaskRunner kCommunicationTask{
    .phrase = "a communication", .group_size = 2, .is_interactive = true, .run = run_communication};

}  // namespace gavel
