#include "runner/engine/describe.hpp"

#include <algorithm>

#include "runner/base/log.hpp"
#include "runner/execute/task_type.hpp"
#include "runner/problem/plain_comparison.hpp"

namespace gavel {
namespace {

std::string describe_comparison(const Problem& problem) {
  const std::string flags = join(problem.checker_arguments, " ");
  if (flags.empty() || flags == "tokens") return "tokens, in any letter case";
  if (flags == "auto") return "tokens, and letter case counts";
  const TestCase* aligned = flags == "lines" && problem.loader == "plain" ? find_aligned_answer(problem) : nullptr;
  return aligned == nullptr ? flags : "lines (the answer of test " + aligned->name + " is indented or aligned)";
}

std::string describe_judging(const Problem& problem) {
  if (uses_default_comparison(problem)) {
    const auto differs = [&](const TestCase& test) { return test.checker_arguments != problem.checker_arguments; };
    return "comparison: " + describe_comparison(problem) +
           (std::ranges::any_of(problem.tests, differs) ? ", or as a test says" : "");
  }
  std::vector<std::string> programs;
  for_each_program(problem, [&](Role role, const ProgramSpec& program) {
    if (!judges_with(problem, role) || role == Role::grader) return;
    const std::string_view convention =
        program.convention == Convention::either ? "unknown" : to_text(program.convention);
    programs.push_back(std::string(to_text(role)) + " " + program.path.filename().string() + " (" +
                       std::string(convention) + " convention)");
  });
  return join(programs, ", ");
}

std::string describe_limits(const Problem& problem) {
  if (task_of(problem).takes_outputs) return "output only";
  const Limits& limits = problem.limits;
  const auto has_own = [](const TestCase& test) { return test.time_limit || test.memory_limit; };
  std::string text = (limits.time ? to_text(*limits.time) : "a time limit to be derived") + " and " +
                     to_text(limits.memory) + (std::ranges::any_of(problem.tests, has_own) ? " at most" : "");
  const auto add = [&](const std::map<std::string, LimitChange>& changes, const char* what, const char* unit) {
    for (const auto& [language, change] : changes) {
      text += ", " + language + " " +
              (change.value ? to_text(*change.value) + unit : to_text(change.factor) + " times the " + what);
    }
  };
  add(limits.time_by_language, "time", " s");
  add(limits.memory_by_language, "memory", " MiB");
  return text;
}

std::string describe_scoring(const Problem& problem) {
  if (!problem.scored) return "pass-fail";
  if (problem.groups.size() == 1 && problem.loader == "plain") return "a score for each test";
  const auto holds_tests = [](const Group& group) { return !group.members.empty() && !group.members.front().is_group; };
  return (problem.max_score ? to_text(*problem.max_score) + (problem.max_score == 1 ? " point" : " points")
                            : "unbounded points") +
         " in " + plural(std::ranges::count_if(problem.groups, holds_tests), "group");
}

}  // namespace

void log_reading(const Problem& problem) {
  std::vector<std::string> parts{problem.name + ": " + problem.loader + " format", describe_judging(problem),
                                 describe_limits(problem), describe_scoring(problem)};
  if (problem.manager) {
    parts.push_back((problem.processes == 1 ? "1 process" : std::to_string(problem.processes) + " processes") +
                    (problem.opens_own_pipes ? " with named pipes" : " with stdin and stdout"));
  } else if (!task_of(problem).takes_outputs && !(problem.input_file.empty() && problem.output_file.empty())) {
    parts.push_back("reads " + (problem.input_file.empty() ? "stdin" : problem.input_file) + ", writes " +
                    (problem.output_file.empty() ? "stdout" : problem.output_file) +
                    (problem.allows_stdio ? ", or uses stdio" : ""));
  }
  log_note(join(parts, "; "));
  if (!problem.limits_warning.empty()) log_warning(problem.limits_warning);
}

}  // namespace gavel
