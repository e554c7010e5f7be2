#include "runner/cli/common_options.hpp"

#include <algorithm>

#include "runner/base/log.hpp"
#include "runner/problem/catalog.hpp"

namespace gavel::cli {
namespace {

constexpr std::size_t kMostNotes = 10;

void show_notes(const Problem& problem) {
  const std::size_t shown = is_verbose() ? problem.notes.size() : std::min(problem.notes.size(), kMostNotes);
  for (std::size_t i = 0; i < shown; ++i) log_warning(problem.notes[i]);
  if (shown < problem.notes.size()) log_warning(plural(problem.notes.size() - shown, "more note") + ": see --verbose");
}

}  // namespace

Options engine_options() {
  return {{"languages", "FILE", "a language table that changes or extends the usual one"},
          {"no-sandbox", "", "enforce the limits, but confine nothing: only for programs that you trust"},
          {"no-added-layers", "", "use neither namespaces nor a cgroup"},
          {"landlock-abi", "N", "use no more of Landlock than this version has, as on an older kernel"}};
}

Options jobs_option() { return {{"jobs,j", "N", "programs to run at a time (default: the usable cores)"}}; }

Options limit_options() {
  return {{"time-limit", "SECONDS", "CPU time for each test (default: the problem's)"},
          {"memory-limit", "MIB", "peak memory (default: the problem's)"},
          {"output-limit", "MIB", "stdout and stderr together (default: the problem's, else 8 or twice the answer)"}};
}

Options comparison_options() {
  return {{"compare", "FLAGS", "for the comparison or the checker, such as lines, exact or \"float_tolerance 1e-6\""},
          {"checker", "PROGRAM",
           "judge outputs with this source file, folder or executable, or as testlib's wcmp, rcmp6 and so on"},
          {"checker-convention", "NAME",
           "testlib, kattis, cms, lemon, hustoj, qduoj or dmoj (default: found by trying the checker out)",
           convention_names()}};
}

Overrides read_overrides(const Invocation& invocation) {
  constexpr std::uint64_t kMostMib = 1 << 20;
  Overrides overrides{.checker = invocation.text("checker"),
                      .generator = invocation.text("generator"),
                      .reference = invocation.text("reference"),
                      .validator = invocation.text("validator"),
                      .only_test = invocation.text("test"),
                      .file_io = invocation.has("file-io"),
                      .per_test_score = invocation.has("per-test-score")};
  if (const auto value = invocation.number("time-limit", 0.001, 86400)) overrides.time_limit = Seconds(*value);
  if (const auto value = invocation.whole("memory-limit", 1, kMostMib)) overrides.memory_limit = mib(*value);
  if (const auto value = invocation.whole("output-limit", 1, kMostMib)) overrides.output_limit = mib(*value);
  if (invocation.has("compare")) overrides.compare = split_words(invocation.text("compare"));
  if (const std::string name = invocation.text("checker-convention"); !name.empty()) {
    overrides.checker_convention = parse_convention(name);
    if (!overrides.checker_convention)
      throw InputError("--checker-convention takes " + join(convention_names(), ", ") + ", not '" + name + "'");
  }
  return overrides;
}

Problem open_problem(const std::string& typed) {
  Problem problem = find_problem(typed);
  show_notes(problem);
  return problem;
}

std::vector<Problem> open_problems(const std::string& typed) {
  std::vector<Problem> problems = find_problems(typed);
  for (const Problem& problem : problems) show_notes(problem);
  return problems;
}

std::size_t job_count(const Invocation& invocation) {
  return invocation.whole("jobs", 1, 256).value_or(usable_cores());
}

EngineOptions read_engine_options(const Invocation& invocation, std::size_t jobs) {
  SandboxOptions sandbox{.boxes = jobs,
                         .confine = !invocation.has("no-sandbox"),
                         .added_layers = !invocation.has("no-added-layers"),
                         .hidden = {invocation.operands.begin(), invocation.operands.end()}};
  if (const auto abi = invocation.whole("landlock-abi", 0, 1000)) sandbox.landlock_abi = static_cast<int>(*abi);
  return {sandbox, invocation.text("languages")};
}

}  // namespace gavel::cli
