#pragma once

#include "runner/judge/execute/executor.hpp"

// The one way to run a problem's checker, validator, generator or other tool.
namespace gavel {

// The most that a generator, reference or shrinker may print.
inline constexpr Bytes kLargestData = mib(256);

struct ToolCall {
  Role role;
  const ProgramSpec& program;
  Arguments arguments;
  int input = -1;                     // a borrowed regular file, for its stdin
  bool keep_output = true;            // otherwise its stdout joins its stderr
  fs::path folder;                    // to work in; empty for the box's scratch folder
  fs::path files;                     // a folder whose files are copied there, or empty
  bool copy_own_files = false;        // a program of several files finds them there too
  std::vector<std::string> readable;  // besides that folder and its own
  std::optional<Seconds> time;        // if less than the limit for tools
};

struct ToolRun {
  std::shared_ptr<const Program> program;
  Command command;
  Outcome outcome;
  std::string output;

  // Takes over the outcome of `command`.
  void finish(Outcome ended);
  // As a verb phrase: see describe_ending().
  std::string ending() const;
};

// Builds the tool if need be, and runs it under the limits for tools; again, if the machine may be why it failed.
ToolRun run_tool(const Executor& executor, const ToolCall& call);

// The first half of that, for a tool that runs in a group. Call finish() afterwards.
ToolRun set_up_tool(const Executor& executor, const ToolCall& call);

// The limits of a tool's run, and of the reference's.
RunLimits tool_limits(const Task& task, Seconds time);

}  // namespace gavel
