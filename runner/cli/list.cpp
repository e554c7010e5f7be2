#include <fmt/core.h>

#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/engine/suites.hpp"
#include "runner/report/style.hpp"

namespace gavel::cli {
namespace {

void show_problem(const Problem& problem, const Style& style) {
  std::cout << fmt::format("{}  {}: {}, {}, {}{}\n", style.bold(printable(problem.task.name)),
                           printable(problem.info.title), plural(problem.task.tests.size(), "test"),
                           problem.task.limits.time ? to_text(*problem.task.limits.time) : "no stated time limit",
                           to_text(problem.task.limits.memory), problem.task.scoring.is_scored ? ", scored" : "");
  if (is_folder(problem.info.folder / "statement")) {
    std::cout << style.faint("  statement: " + printable((problem.info.folder / "statement").native())) << '\n';
  }
  if (problem.task.is<Suite>()) {
    for (const TestCase& test : problem.task.tests)
      std::cout << "  " << printable(test.name) << (test.shared ? "  (visible)\n" : "\n");
  }
  for (const Generator& generator : problem.authoring.generators) {
    std::cout << style.faint(fmt::format("  profiles, for sizes {} to {}:", generator.min_size, generator.max_size))
              << '\n';
    Table profiles("ll");
    for (const Generator::Profile& profile : generator.profiles) {
      profiles.add({printable(profile.name), printable(profile.description)});
    }
    std::cout << profiles.render(4);
  }
}

ExitCode run_list(const Invocation& invocation) {
  std::vector<Problem> problems =
      invocation.operands.empty() ? built_in_problems() : load_problems(invocation.operands[0]);
  for (Problem& problem : problems) {
    if (&problem != problems.data()) std::cout << '\n';
    if (problem.task.is<Suite>()) {
      open_suite(problem, {});
      if (const std::string& fault = problem.task.as<Suite>()->fault; !fault.empty()) throw JudgeError(fault);
    }
    show_problem(problem, Style::of(STDOUT_FILENO));
    if (problem.task.tests.empty()) {
      log_warning(problem.info.origin.string() + ": read in the " + problem.info.format +
                  " format, and holds no tests (an X.in with its X.ans or X.out)");
    }
  }
  return kDone;
}

}  // namespace

Subcommand list_command() {
  return {.name = "list",
          .operands = "[PROBLEM]",
          .most_operands = 1,
          .summary = "show the built-in problems and their generator profiles",
          .description = "Shows the built-in problems, or PROBLEM, with limits and generator profiles.",
          .examples = {"gavel list", "gavel list ./contest"},
          .run = run_list};
}

}  // namespace gavel::cli
