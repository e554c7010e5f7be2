#pragma once

#include "runner/cli/command.hpp"
#include "runner/engine/engine.hpp"
#include "runner/engine/grade_request.hpp"

// The options that several commands share.
namespace gavel::cli {

// --languages and the sandbox's switches.
Options engine_options();
Options jobs_option();
Options spec_option();
Options subtask_option();
Options explain_options();
void refuse_both_explain_options(const Invocation& invocation);

// The problems that `source` names, with whichever options that change a problem were given.
ProblemRequest read_problem_request(const Invocation& invocation, const std::string& source);

void read_sandbox_switches(const Invocation& invocation, SandboxOptions& sandbox);
// Those, with --languages and --jobs.
EngineOptions read_engine_options(const Invocation& invocation);

// For a command that takes a course file in place of a problem. The flags override the file.
Options course_problem_option();
GradeRequest read_course_or_problem(const Invocation& invocation, const std::string& source);

}  // namespace gavel::cli
