#include "runner/judge/execute/tool_run.hpp"

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/model/rules/classify.hpp"
#include "runner/sandbox/second_run.hpp"

namespace gavel {
namespace {

// The sandbox knows the program only by its temporary copy.
Outcome run_by_name(Box& box, const ToolCall& call, const Command& command) {
  try {
    return box.run(command);
  } catch (const JudgeError& error) {
    const std::string start = "cannot run " + command.arguments.front();
    const std::string_view message = error.what();
    if (!message.starts_with(start)) throw;
    throw JudgeError("cannot run the " + std::string(to_text(call.role)) + " " + call.program.path.string() +
                     std::string(message.substr(start.size())));
  }
}

// BAPCtools builds a generator in a folder of this name, and programs that use its validation.h look for that in their
// own path: without it they validate. A link gives the program such a path.
void start_as_generator(const Program& program, Command& command) {
  const std::string folder = program.folder.path() / "";
  const fs::path link = folder + "generators";
  std::error_code is_there_already;
  fs::create_directory_symlink(".", link, is_there_already);
  if (!fs::is_symlink(link)) return;
  for (std::string& argument : command.arguments) {
    if (argument.starts_with(folder)) argument = link / argument.substr(folder.size());
  }
}

}  // namespace

void ToolRun::finish(Outcome ended) {
  outcome = std::move(ended);
  outcome.errors = program->without_folder(outcome.errors);
}

std::string ToolRun::ending() const { return describe_ending(outcome, command.limits); }

RunLimits tool_limits(const Task& task, Seconds time) {
  const Limits& limits = task.limits;
  // The Kattis format counts a checker's files as output, but a large input may have to be passed on to the next pass.
  return {time, time + Seconds(1), limits.tool_memory, limits.tool_output, limits.tool_output + kLargestData};
}

ToolRun set_up_tool(const Executor& executor, const ToolCall& call) {
  ToolRun run{executor.tools.get(executor.box, executor.task, call.role, call.program)};
  const Seconds time = std::min(executor.tool_time(), call.time.value_or(Seconds::max()));
  Command& command = run.command = run.program->command(Profile::tool, tool_limits(executor.task, time));
  if (call.role == Role::generator) start_as_generator(*run.program, command);
  std::ranges::copy(call.arguments, std::back_inserter(command.arguments));
  std::ranges::copy(call.readable, std::back_inserter(command.readable));
  work_in(command, call.folder.empty() ? executor.box.fresh_scratch() : call.folder);
  if (call.copy_own_files && run.program->own_files.size() > 1) run.program->copy_own_files(command.folder);
  if (!call.files.empty()) copy_files(call.files, command.folder);
  if (call.input >= 0) rewind(call.input);
  command.input = call.input;
  return run;
}

ToolRun run_tool(const Executor& executor, const ToolCall& call) {
  const auto attempt = [&] {
    ToolRun run = set_up_tool(executor, call);
    const Fd output = call.keep_output ? memory_file() : Fd();
    run.command.output = output.get();
    if (output) run.command.limits.output = kLargestData;
    run.finish(run_by_name(executor.box, call, run.command));
    // Whoever has the turn runs it again, with all that led up to it.
    const bool in_doubt = !run.outcome.exited() && is_doubtful(run.outcome, {.time = run.command.limits.cpu});
    if (in_doubt && executor.box.turn() != Box::Turn::kAlone) {
      throw MachineTrouble("the " + std::string(to_text(call.role)) + " " + run.ending());
    }
    if (output) run.output = read_whole(output.get());
    return run;
  };
  return again_after_trouble(executor.box, attempt);
}

}  // namespace gavel
