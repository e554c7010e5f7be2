#pragma once

#include <string>
#include <string_view>

#include "runner/language/builder.hpp"
#include "runner/problem/problem.hpp"
#include "runner/rules/classify.hpp"

// Building and running the programs that come with a problem.
namespace gavel {

// Builds each program on first use, once. Any thread may call it.
class Tools {
 public:
  explicit Tools(Builder& builder) : builder_(builder) {}

  Builder& builder() { return builder_; }

  // Throws a JudgeError that names the `role` ("checker") and the program if it cannot be built.
  const Program& get(Box& box, const Problem& problem, const ProgramSpec& spec, std::string_view role);

  // By the checker's path: what trying it out has shown.
  OnceMap<Convention> conventions;

 private:
  Builder& builder_;
  OnceMap<std::shared_ptr<const Program>> programs_;
};

// The program's files, with the problem's constants filled in.
Source source_of(const Problem& problem, const ProgramSpec& spec);
void fill_in_constants(const Problem& problem, Source& source);

// Whether gavel has a way to run the program: a language in the table, or scripts, or an executable.
bool is_runnable(const Problem& problem, const ProgramSpec& spec, const Languages& languages);

// The languages whose toolchains it takes to build and run the program.
std::vector<const Language*> languages_needed(const Problem& problem, const ProgramSpec& spec,
                                              const Languages& languages);

// Runs the tool in `scratch` under the problem's limits for tools.
Command tool_command(const Problem& problem, const Program& program, const Arguments& arguments,
                     const fs::path& scratch);

// What a tool printed.
struct ToolRun {
  Outcome outcome;
  std::string output;
};

// The most that a generator, reference or shrinker may print.
inline constexpr Bytes kLargestData = mib(256);

// Runs the command with this text as its input, and collects its output.
ToolRun run_on_text(Box& box, Command command, std::string_view input);

}  // namespace gavel
