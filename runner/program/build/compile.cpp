#include "runner/program/build/compile.hpp"

#include <algorithm>
#include <csignal>

#include "runner/base/error.hpp"
#include "runner/model/rules/diagnostics.hpp"
#include "runner/sandbox/trouble.hpp"

namespace gavel {
namespace {

constexpr Bytes kMostMessages = mib(4);

// A source can make a compiler print any words, and the compiler's own files are gone by now, so neither the message
// nor the free space alone tells.
bool disk_is_full(const Outcome& outcome, const fs::path& folder, Bytes needed) {
  return contains(outcome.errors, "Disk quota exceeded") ||
         (contains(to_lower(outcome.errors), "no space left on device") && fs::space(folder).available < needed.count);
}

}  // namespace

Command as_build_step(Command command, const fs::path& folder, const CompileLimits& limits) {
  const std::string start = command.folder.empty() ? folder.string() : command.folder;
  work_in(command, folder / kTemporaryFolder);
  command.folder = start;
  command.writable = folder;
  command.profile = Profile::tool;
  command.limits = {limits.time, wall_limit_for(limits.time), limits.memory, kMostMessages, limits.disk};
  return command;
}

Outcome run_build_step(Box& box, Command command, const fs::path& folder, const CompileLimits& limits) {
  const fs::path temporary = folder / kTemporaryFolder;
  fs::create_directory(temporary);
  Outcome outcome = box.run(as_build_step(std::move(command), folder, limits));
  fs::remove_all(temporary);
  if (!outcome.exited_with(0) && disk_is_full(outcome, folder, limits.disk)) throw_disk_full();
  if (outcome.oom_kill) throw_out_of_memory();  // the victim may have been one of the compiler's children
  outcome.errors = replace_all(outcome.errors, folder.string() + "/", "");
  return outcome;
}

Command toolchain_command(const CompileJob& job, const std::vector<std::string>& arguments,
                          const std::map<std::string, std::vector<std::string>>& lists) {
  Substitutions values = memory_values(job.limits.memory, &job.language);
  values.merge(job.toolchain.values());
  values.insert({{"folder", job.folder}, {"entry", job.entry}, {"output", job.output}, {"archive", job.archive}});
  Command command{.arguments = expand(arguments, values, lists),
                  .environment = fixed_environment({&job.toolchain}),
                  .readable = job.toolchain.readable};
  std::ranges::move(expand(job.language.environment, values), std::back_inserter(command.environment));
  std::ranges::copy(job.also_readable, std::back_inserter(command.readable));
  return command;
}

Outcome run_toolchain(Box& box, const CompileJob& job, const std::vector<std::string>& arguments,
                      const std::map<std::string, std::vector<std::string>>& lists) {
  return run_build_step(box, toolchain_command(job, arguments, lists), job.folder, job.limits);
}

Command compile_command(const CompileJob& job, const Language::Link& link) {
  std::vector<std::string> sources = link.first;
  sources.insert(sources.end(), job.sources.begin(), job.sources.end());
  return toolchain_command(job, job.language.compile, {{"sources", sources}, {"link", link.flags}});
}

Outcome compile_once(Box& box, const CompileJob& job, const Language::Link& link) {
  return run_build_step(box, compile_command(job, link), job.folder, job.limits);
}

Outcome compile_and_link(Box& box, const CompileJob& job) {
  std::vector<Language::Link> ways = job.language.link;
  std::erase_if(ways, [&](const Language::Link& way) {
    const auto has_it = [&](const fs::path& folder) { return is_executable(folder / way.needs); };
    return !way.needs.empty() && !has_it(job.toolchain.program.parent_path()) && !has_it("/usr/bin");
  });
  Outcome outcome = compile_once(box, job, ways.empty() ? Language::Link() : ways.front());
  for (std::size_t next = 1; next < ways.size() && outcome.exited() && outcome.exit_code != 0; ++next) {
    const auto in_log = [&](const std::string& words) { return contains(outcome.errors, words); };
    if (std::ranges::any_of(ways[next].after, in_log)) outcome = compile_once(box, job, ways[next]);
  }
  return outcome;
}

std::string explain_build_failure(const Outcome& outcome, const CompileLimits& limits) {
  const bool file_too_large = outcome.signal == SIGXFSZ || contains(outcome.errors, "File size limit exceeded");
  if (outcome.stopped_by == Limit::disk || file_too_large) {
    return "the compiled program is larger than " + to_text(limits.disk) + " (is a huge array given initial values?)";
  }
  if (outcome.stopped_by == Limit::memory) {
    return "the compiler needed more than " + to_text(limits.memory) + " of memory";
  }
  if (outcome.stopped_by == Limit::cpu || outcome.stopped_by == Limit::wall) {
    return "the compiler did not finish within " + to_text(limits.time);
  }
  if (outcome.stopped_by == Limit::tasks) return "the build started too many processes";
  std::string error = first_compile_error(outcome.errors);
  if (!error.empty()) return error;
  return outcome.signal != 0 ? "the compiler crashed: " + describe_signal(outcome.signal)
                             : "the build failed with exit code " + std::to_string(outcome.exit_code);
}

}  // namespace gavel
