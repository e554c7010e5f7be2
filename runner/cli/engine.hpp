#pragma once

#include <span>

#include "runner/cli/command.hpp"
#include "runner/execute/tools.hpp"
#include "runner/sandbox/sandbox.hpp"

// What the commands that run programs have in common.
namespace gavel::cli {

// --languages and the sandbox's switches.
Options engine_options();
Options jobs_option();

// Options that change a problem, and their effect.
Options limit_options();
Options comparison_options();
void adjust_problem(Problem& problem, const Invocation& invocation);

// Finds the problem, adjusts it, and shows its notes.
Problem open_problem(const std::string& typed, const Invocation& invocation);
std::vector<Problem> open_problems(const std::string& typed, const Invocation& invocation);

// Sets the layers that the invocation asks for.
SandboxOptions sandbox_options(const Invocation& invocation, SandboxOptions options = {});

// The value of --jobs, or else the usable cores.
std::size_t job_count(const Invocation& invocation);

// The sandbox, and the means to build programs for it. Make it before any thread exists.
struct Engine {
  // No run can read the problems' folders, the command's operands, or the paths in `hidden`.
  Engine(const Invocation& invocation, std::span<const Problem> problems, std::size_t boxes,
         std::vector<fs::path> hidden = {});
  // For problems that are not known yet. The invocation decides how runs are confined, and `options` the rest.
  Engine(const Invocation& invocation, SandboxOptions options);

  // Settles what loading could not, without running programs. Call it before running a submission on the problem.
  void complete(Problem& problem);
  // The same, but for deriving a time limit.
  void complete_data(Problem& problem);

  Builder builder;
  Tools tools{builder};
  Sandbox sandbox;
};

// A file named on the command line, or stdin for "-", as a regular file. Refuses more than `limit`.
Fd open_operand(const std::string& operand, Bytes limit);

// A test input named so, with any byte-order mark and CRLF line ends made plain.
std::string read_input_operand(const std::string& operand);

// What to call it in a message.
std::string operand_name(const std::string& operand);

}  // namespace gavel::cli
