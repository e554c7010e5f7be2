#include "runner/judge/execute/solution.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/judge/execute/tool_run.hpp"
#include "runner/sandbox/second_run.hpp"
#include "runner/sandbox/trouble.hpp"

namespace gavel {
namespace {

constexpr Bytes kUsualOutputLimit = mib(8);

// A folder's size as the sandbox counts it.
Bytes size_in_blocks(const fs::path& folder) {
  Bytes total;
  for (const Bytes size : sizes_beneath(folder)) total = total + std::max(size, kib(4));
  return total;
}

LimitChange change_for(const std::map<std::string, LimitChange>& changes, const Language* language) {
  const LimitChange* change = language == nullptr ? nullptr : language->entry_in(changes);
  return change == nullptr ? LimitChange() : *change;
}

SolutionLimits with_allowances(SolutionLimits limits, const Language* language) {
  if (language == nullptr) return limits;
  limits.extra_time = language->extra_time;
  limits.extra_memory = language->extra_memory;
  return limits;
}

// Nothing is built, and nothing can be run.
Build lay_out_outputs(const Source& source) {
  const auto outputs = std::make_shared<Program>();
  for (const SourceFile& file : source.files) {
    const fs::path path = output_for(*outputs, file.name);
    fs::create_directories(path.parent_path());
    write_file(path, file.content);
  }
  return {outputs};
}

}  // namespace

fs::path output_for(const Program& outputs, const std::string& test) { return outputs.folder.path() / (test + ".out"); }

Build build_solution(const Executor& executor, const SolutionSource& source) {
  if (const Suite* suite = executor.task.as<Suite>(); suite != nullptr && !suite->fault.empty())
    throw JudgeError(suite->fault);
  if (source.holds_outputs) return lay_out_outputs(source.source);
  const Limits& limits = executor.task.limits;
  const auto attempt = [&] {
    return executor.tools.builder().build(executor.box, source.source, {limits.compile_time, limits.compile_memory});
  };
  return again_if_in_doubt(executor.box, attempt, std::mem_fn(&Build::doubtful));
}

SolutionLimits effective_limits(const Task& task, const OpenTest& test, const Language* language,
                                std::optional<Seconds> time) {
  const Limits& limits = task.limits;
  const Bytes answer = test.answer ? size_of(test.answer.get()) : Bytes();
  const Seconds usual_time = time ? *time : test.settings.time_limit.value_or(limits.time.value());
  const Bytes usual_memory = test.settings.memory_limit.value_or(limits.memory);
  const double memory_mib = static_cast<double>(usual_memory.count) / static_cast<double>(mib(1).count);
  const double memory =
      change_for(limits.memory_by_language, language).applied_to(memory_mib) * static_cast<double>(mib(1).count);
  return with_allowances(
      {Seconds(change_for(limits.time_by_language, language).applied_to(usual_time.count())),
       Bytes{static_cast<std::uint64_t>(memory)}, limits.output.value_or(std::max(kUsualOutputLimit, answer * 2))},
      language);
}

SolutionRun::SolutionRun(const Executor& executor, const OpenTest& test, const Solution& solution)
    : solution_(solution) {
  const Task& task = executor.task;
  const Program& program = *solution.program;
  RunLimits stop_at;
  if (solution.is_reference) {
    stop_at = tool_limits(task, executor.tool_time());
    stop_at.memory = std::max(stop_at.memory, task.limits.memory);
    stop_at.output = kLargestData;
    limits = with_allowances({stop_at.cpu, stop_at.memory, stop_at.output}, program.language);
  } else {
    limits = effective_limits(task, test, program.language, executor.times.solution);
    if (solution.leeway) limits.memory = limits.memory * solution.leeway->memory_factor;
    stop_at = {kOvertime * limits.time, wall_limit_for(limits.time), limits.memory, limits.output, limits.output};
  }
  stop_at.counts_stderr = limits.counts_stderr = task.limits.counts_stderr && !solution.leeway;
  limits.exit_code = task.io.ignores_exit_code ? std::nullopt : std::optional(test.settings.exit_code);
  command = program.command(solution.profile, stop_at);
  if (solution.leeway) {
    std::ranges::copy(solution.leeway->environment, std::back_inserter(command.environment));
    std::ranges::copy(solution.leeway->readable, std::back_inserter(command.readable));
  }
  std::ranges::copy(test.settings.arguments, std::back_inserter(command.arguments));

  const bool writes =
      task.io.may_write_files || !task.io.output_file.empty() || (solution.leeway && solution.leeway->may_write);
  if (solution.is_reference) {
    give_folder(task, test, executor.box.fresh_home(), true);
  } else if (writes || !test.settings.files.empty() || !task.io.input_file.empty()) {
    // A new folder for every run, so that nothing is carried from one test, or one pass, to the next.
    give_folder(task, test, folder_.emplace().path(), writes);
  }
}

void SolutionRun::give_folder(const Task& task, const OpenTest& test, const fs::path& top, bool writable) {
  const Program& program = *solution_.program;
  const fs::path folder = program.working_folder.empty() ? top : top / program.working_folder;
  program.copy_own_files(top);
  // What the program must write does not count because it was handed in.
  if (!task.io.output_file.empty()) fs::remove(folder / task.io.output_file);
  if (const fs::path& expected = test.settings.expected_files; !expected.empty()) {
    for (const fs::path& file : list_files(expected)) fs::remove(folder / file.lexically_relative(expected));
  }
  // A script looks for modules and data beside itself, so for the test's own to be found, it moves there.
  if (!test.settings.files.empty()) {
    for (std::string& argument : command.arguments) {
      const fs::path name = fs::path(argument).lexically_relative(program.folder.path());
      if (is_within(argument, program.folder.path()) && is_file(top / name)) argument = top / name;
    }
  }
  // An interpreter serves one folder, and a module of the test's could be taken for the library's.
  if (folder_ || !test.settings.files.empty()) command.script = 0;
  if (!test.settings.files.empty()) copy_files(test.settings.files, folder);
  if (!task.io.input_file.empty()) save_contents(test.input.get(), folder / task.io.input_file);
  command.readable.push_back(top);
  if (writable) {
    work_in(command, top);
    command.limits.disk = command.limits.disk + size_in_blocks(top);
  }
  command.folder = folder;
}

ExplainedVerdict SolutionRun::classify(Outcome& outcome) const {
  outcome.errors = solution_.program->without_folder(outcome.errors);
  if (folder_) outcome.errors = replace_all(outcome.errors, (folder_->path() / "").native(), "");
  return gavel::classify(outcome, limits, solution_.program->reports_out_of_memory(outcome.errors));
}

void SolutionRun::rule_out_trouble(Outcome& outcome) const {
  gavel::rule_out_trouble(command, outcome);
  // The reference's allowance is far more than it will use, and more than a small disk may have.
  if (command.writable.empty() || outcome.stopped_by != Limit::none || solution_.is_reference) return;
  // It may have met a full disk between two looks, and then removed the file.
  const Bytes used = size_in_blocks(command.writable);
  if (used < command.limits.disk) require_room_for({command.limits.disk.count - used.count});
}

void SolutionRun::copy_files_to(const fs::path& to) const {
  if (folder_) return copy_files(folder_->path(), to);
  solution_.program->copy_own_files(to);
}

}  // namespace gavel
