#pragma once

#include "runner/base/log.hpp"
#include "runner/cli/command.hpp"
#include "runner/engine/prepare.hpp"

// The options that several commands share, and the engine's structs that they become.
namespace gavel::cli {

// --languages and the sandbox's switches.
Options engine_options();
Options jobs_option();
// Options that change a problem.
Options spec_option();
Options subtask_option();
Options sanitize_option();
Options explain_options();
// Nothing if neither is given.
std::optional<bool> read_explain(const Invocation& invocation);
Options limit_options();
Options comparison_options();

// From whichever of those, and of the command's own, were given.
Overrides read_overrides(const Invocation& invocation);
// No run can read the command's operands.
EngineOptions read_engine_options(const Invocation& invocation, std::size_t jobs);
// The value of --jobs, or else the usable cores.
std::size_t job_count(const Invocation& invocation);

// These load what the user typed, and show its notes.
Problem open_problem(const std::string& typed, const std::string& format = {});
std::vector<Problem> open_problems(const std::string& typed, const std::string& format = {});

}  // namespace gavel::cli
