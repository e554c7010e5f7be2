#include "runner/execute/solution.hpp"

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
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

void add_included_files(const Problem& problem, SolutionSource& prepared) {
  const Language& language = *prepared.language;
  const bool borrows = !language.dialect_of.empty() && !is_folder(problem.includes / language.id);
  const fs::path own = problem.includes / (borrows ? language.dialect_of : language.id);
  const fs::path folder = is_folder(own) ? own : problem.includes / "default";
  if (!is_folder(folder)) return;
  for (SourceFile& file : source_of(problem, {folder}).files) {
    // A driver that runs the submission several times forks to do so. Its processes share the submission's limits.
    if (contains(file.content, "fork(") || contains(file.content, "subprocess")) prepared.profile = Profile::tool;
    const std::string name = to_lower(fs::path(file.name).filename().native());
    if (std::ranges::count(language.entry, name) > 0) prepared.source.entry = file.name;
    prepared.source.add(std::move(file));
  }
}

}  // namespace

SolutionSource prepare_submission(const Problem& problem, const Submission& submission, const Languages& languages) {
  SolutionSource prepared;
  if (const Bytes size = submission.snapshot->size; size > problem.limits.source) {
    prepared.language = languages.of_file(submission.location);
    prepared.refusal = "the source holds " + to_text(size) + ", and the limit is " + to_text(problem.limits.source);
    return prepared;
  }
  if (!submission.snapshot->fault.empty()) throw InputError(submission.snapshot->fault);
  prepared.source = {submission.snapshot->files, submission.language, submission.entry, false, submission.encoding};
  if (submission.from_package) fill_in_constants(problem, prepared.source);
  prepared.language = language_of(prepared.source, languages);
  if (prepared.language == nullptr) {
    throw JudgeError(submission.language.empty() ? "its files are in no one language of the language table"
                                                 : "the language table has no row '" + submission.language + "'");
  }
  prepared.source.language = prepared.language->id;
  const auto is_meant = [&](const std::string& name) { return prepared.language->counts_as(name); };
  if (!problem.languages.empty() && std::ranges::none_of(problem.languages, is_meant)) {
    prepared.refusal = prepared.language->name + " is not allowed here; use " + join(problem.languages, " or ");
  } else if (!problem.includes.empty()) {
    add_included_files(problem, prepared);
  }
  return prepared;
}

CompileLimits compile_limits(const Problem& problem) {
  return {.time = problem.limits.compile_time, .memory = problem.limits.compile_memory};
}

SolutionRun set_up_run(const Trial& trial, const Solution& solution) {
  const Problem& problem = trial.problem;
  const Program& program = *solution.program;
  SolutionRun run;
  SolutionLimits& allowance = run.allowance;
  allowance = {problem.limits.time.value(), problem.limits.memory,
               problem.limits.output.value_or(std::max(kUsualOutputLimit, size_of(trial.answer) * 2))};
  if (program.language != nullptr) {
    allowance.extra_time = program.language->extra_time;
    allowance.extra_memory = program.language->extra_memory;
  }
  run.command = program.command(solution.profile, {kOvertime * allowance.time, wall_limit_for(allowance.time),
                                                   allowance.memory, allowance.output, allowance.output});
  std::ranges::copy(trial.test.arguments, std::back_inserter(run.command.arguments));

  const bool writes = problem.may_write_files || !problem.output_file.empty();
  if (!writes && trial.test.files.empty() && problem.input_file.empty()) return run;
  // A new folder for every run, so that nothing is carried from one test, or one pass, to the next.
  const fs::path& folder = run.folder.emplace().path();
  program.copy_own_files(folder);
  if (!trial.test.files.empty()) copy_files(trial.test.files, folder);
  if (!problem.input_file.empty()) save_contents(trial.input, folder / problem.input_file);
  run.command.folder = folder;
  run.command.readable.push_back(folder);
  if (writes) {
    work_in(run.command, folder);
    run.command.limits.disk = allowance.output + size_in_blocks(folder);
  }
  return run;
}

ExplainedVerdict SolutionRun::classify(const Solution& solution, Outcome& outcome) const {
  outcome.errors = solution.program->without_folder(outcome.errors);
  return gavel::classify(outcome, allowance, solution.program->reports_out_of_memory(outcome.errors));
}

void SolutionRun::rule_out_trouble(Outcome& outcome) const {
  gavel::rule_out_trouble(command, outcome);
  if (command.writable.empty() || outcome.stopped_by != Limit::none) return;
  // It may have met a full disk between two looks, and then removed the file.
  const Bytes used = size_in_blocks(command.writable);
  if (used < command.limits.disk) require_room_for({command.limits.disk.count - used.count});
}

}  // namespace gavel
