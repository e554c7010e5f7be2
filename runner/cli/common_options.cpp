#include "runner/cli/common_options.hpp"

#include "runner/base/error.hpp"
#include "runner/model/description.hpp"

namespace gavel::cli {
namespace {

// A program, or else a program and its arguments. The program's name may have spaces too.
void read_generator(const std::string& typed, Overrides& overrides) {
  overrides.generator = typed;
  std::error_code ignored;
  if (fs::exists(typed, ignored)) return;
  std::size_t end = typed.rfind(' ');
  while (end != typed.npos && end > 0 && !fs::exists(typed.substr(0, end), ignored)) end = typed.rfind(' ', end - 1);
  if (end == typed.npos || end == 0) end = std::min(typed.find(' '), typed.size());
  overrides.generator = typed.substr(0, end);
  overrides.generator_arguments = split_words(typed.substr(end));
  if (!contains(typed.substr(end), "{seed}")) overrides.generator_arguments.emplace_back("{seed}");
}

void add_problem_flags(const Invocation& invocation, ProblemRequest& request) {
  if (invocation.has("reference")) request.overrides.reference = invocation.text("reference");
  request.overrides.validator = invocation.text("validator");
  request.overrides.subtask = invocation.text("subtask");
  read_generator(invocation.text("generator"), request.overrides);
  if (invocation.has("spec")) request.overrides.description = description_from(invocation.text("spec"));
  read_problem_flags(invocation.values, request);
}

}  // namespace

Options engine_options() {
  return {{"languages", "FILE", "a language table that changes or extends the usual one"},
          {"no-shortcuts", "", "use no precompiled header, compile server or forked Python"},
          {"no-sandbox", "", "enforce the limits, but confine nothing: only for programs that you trust"},
          {"no-added-layers", "", "use neither namespaces nor a cgroup"},
          {"landlock-abi", "N", "use no more of Landlock than this version has, as on an older kernel"}};
}

Options jobs_option() { return {{"jobs,j", "N", "programs to run at a time (default: the usable cores)"}}; }

Options spec_option() {
  return {{"spec", "FILE",
           "a description of the input and output, or its text with ';' between lines (default: the problem's)"}};
}

Options subtask_option() { return {{"subtask", "NAME", "keep inputs within this subtask of the description"}}; }

Options explain_options() {
  return {{"explain", "", "look for the cause and the line of each failure"},
          {"no-explain", "", "do not look for them"}};
}

void refuse_both_explain_options(const Invocation& invocation) {
  if (invocation.has("explain") && invocation.has("no-explain"))
    throw InputError("give --explain or --no-explain, not both");
}

ProblemRequest read_problem_request(const Invocation& invocation, const std::string& source) {
  ProblemRequest request{source};
  add_problem_flags(invocation, request);
  return request;
}

Options course_problem_option() { return {{"problem", "NAME", "with a course file, only this problem of it"}}; }

GradeRequest read_course_or_problem(const Invocation& invocation, const std::string& source) {
  GradeRequest request = grade_request_for(source);
  for (ProblemRequest& problem : request.problems) add_problem_flags(invocation, problem);
  const fs::path languages = request.engine.languages;
  request.engine = read_engine_options(invocation);
  if (!invocation.has("languages")) request.engine.languages = languages;
  return request;
}

void read_sandbox_switches(const Invocation& invocation, SandboxOptions& sandbox) {
  sandbox.confine = !invocation.has("no-sandbox");
  sandbox.added_layers = !invocation.has("no-added-layers");
  sandbox.shortcuts = !invocation.has("no-shortcuts");
  if (const auto abi = invocation.whole("landlock-abi", 0, 1000)) sandbox.landlock_abi = static_cast<int>(*abi);
}

EngineOptions read_engine_options(const Invocation& invocation) {
  EngineOptions options{{.boxes = invocation.whole("jobs", 1, kMostJobs).value_or(usable_cores())},
                        invocation.text("languages")};
  read_sandbox_switches(invocation, options.sandbox);
  return options;
}

}  // namespace gavel::cli
