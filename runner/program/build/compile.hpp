#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/program/build/program.hpp"
#include "runner/program/languages/toolchain.hpp"
#include "runner/sandbox/box.hpp"

// Single runs of a compiler in the sandbox.
namespace gavel {

struct CompileLimits {
  Seconds time{30};
  Bytes memory = mib(2048);
  Bytes disk = mib(256);

  bool operator==(const CompileLimits&) const = default;
};

// What {output} stands for.
inline constexpr const char* kCompilerOutput = "main.bin";

// In the folder of a build step, for as long as that runs.
inline constexpr const char* kTemporaryFolder = ".temporary";

// What a compiler is to make, in which folder.
struct CompileJob {
  const Language& language;
  const Toolchain& toolchain;
  fs::path folder;
  std::vector<std::string> sources;  // what {sources} stands for
  std::string entry;
  std::string output = kCompilerOutput;
  CompileLimits limits;
  std::vector<std::string> also_readable;
  fs::path archive;  // what {archive} stands for
};

// One of the language's commands, filled in. See expand() for `lists`.
Command toolchain_command(const CompileJob& job, const std::vector<std::string>& arguments,
                          const std::map<std::string, std::vector<std::string>>& lists);
Command compile_command(const CompileJob& job, const Language::Link& link);

// The command, confined to `folder` as a compiler is.
Command as_build_step(Command command, const fs::path& folder, const CompileLimits& limits);

// Runs one of the language's commands as a build step.
Outcome run_toolchain(Box& box, const CompileJob& job, const std::vector<std::string>& arguments,
                      const std::map<std::string, std::vector<std::string>>& lists);

// Runs the language's compile command once, linking in this way.
Outcome compile_once(Box& box, const CompileJob& job, const Language::Link& link);

// Tries the language's ways to link in turn, for as long as the failure is one that the next way is meant for.
Outcome compile_and_link(Box& box, const CompileJob& job);

// Runs a compiler or a build script in `folder`, or beneath it where the command says. Temporary files go in a folder
// beneath it, which is then removed.
// Throws MachineTrouble if it failed because the disk or the memory is full.
Outcome run_build_step(Box& box, Command command, const fs::path& folder, const CompileLimits& limits);

// Why a build step failed, in one line.
std::string explain_build_failure(const Outcome& outcome, const CompileLimits& limits);

}  // namespace gavel
