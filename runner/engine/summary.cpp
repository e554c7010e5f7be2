#include "runner/engine/summary.hpp"

#include <algorithm>

#include "runner/base/log.hpp"
#include "runner/judge/execute/task_type.hpp"

namespace gavel {
namespace {

std::string describe_comparison(const Problem& problem) {
  const std::string flags = join(problem.task.checking.arguments, " ");
  if (flags.empty() || flags == "tokens") return "tokens, in any letter case";
  if (flags == "auto") return "auto (letter case counts, and spacing does not)";
  const std::string& reason = problem.info.comparison_reason;
  return reason.empty() ? flags : flags + " (" + reason + ")";
}

std::string describe_judging(const Problem& problem) {
  if (const Suite* suite = problem.task.as<Suite>()) {
    const std::size_t count = problem.task.tests.size();
    if (!suite->fault.empty()) return "its cases are not known";
    return is_list_of_calls(problem.task) ? plural(count, "call") : plural(count, "case") + " of " + suite->framework;
  }
  if (uses_default_comparison(problem.task)) {
    const auto differs = [&](const TestCase& test) {
      return test.checker_arguments != problem.task.checking.arguments;
    };
    return "comparison: " + describe_comparison(problem) +
           (std::ranges::any_of(problem.task.tests, differs) ? ", or as a test says" : "");
  }
  if (is_judged_by_description(problem.task)) return "judged by the description's output block";
  std::vector<std::string> programs;
  for_each_program(problem.task, [&](Role role, const ProgramSpec& program) {
    if (!decides_results(role) || role == Role::grader) return;
    const std::string_view convention =
        program.convention == Convention::either ? "unknown" : to_text(program.convention);
    programs.push_back(std::string(to_text(role)) + " " + program.path.filename().string() + " (" +
                       std::string(convention) + " convention)");
  });
  return join(programs, ", ") + (problem.task.checking.description.empty() ? "" : " in place of the output block");
}

std::string describe_limits(const Task& task) {
  if (runner_of(task).takes_outputs) return "output only";
  const Limits& limits = task.limits;
  const auto has_own = [](const TestCase& test) { return test.time_limit || test.memory_limit; };
  std::string text = (limits.time ? to_text(*limits.time) : "a time limit to be derived") + " and " +
                     to_text(limits.memory) + (std::ranges::any_of(task.tests, has_own) ? " at most" : "");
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

std::string describe_scoring(const Task& task) {
  if (!task.scoring.is_scored) return "pass-fail";
  if (task.groups.size() == 1) return "a score for each test";
  const auto holds_tests = [](const Group& group) { return !group.members.empty() && !group.members.front().is_group; };
  return (task.scoring.max_score
              ? to_text(*task.scoring.max_score) + (task.scoring.max_score == 1 ? " point" : " points")
              : "unbounded points") +
         " in " + plural(std::ranges::count_if(task.groups, holds_tests), "group");
}

}  // namespace

void log_reading(const Problem& problem) {
  std::vector<std::string> parts{problem.task.name + ": " + problem.info.format + " format", describe_judging(problem),
                                 describe_limits(problem.task), describe_scoring(problem.task)};
  if (const auto* type = problem.task.as<Communication>()) {
    parts.push_back((type->processes == 1 ? "1 process" : std::to_string(type->processes) + " processes") +
                    (type->opens_own_pipes ? " with named pipes" : " with stdin and stdout"));
  } else if (!runner_of(problem.task).takes_outputs &&
             !(problem.task.io.input_file.empty() && problem.task.io.output_file.empty())) {
    parts.push_back("reads " + (problem.task.io.input_file.empty() ? "stdin" : problem.task.io.input_file) +
                    ", writes " + (problem.task.io.output_file.empty() ? "stdout" : problem.task.io.output_file) +
                    (problem.task.io.allows_stdio ? ", or uses stdio" : ""));
  }
  if (problem.task.io.prompts != Prompts::none)
    parts.push_back("dialogue: " + std::string(to_text(problem.task.io.prompts)));
  if (problem.task.io.ignores_exit_code) parts.emplace_back("any exit code");
  log_note(join(parts, "; "));
  if (!problem.info.limits_warning.empty()) log_warning(problem.info.limits_warning);
}

}  // namespace gavel
