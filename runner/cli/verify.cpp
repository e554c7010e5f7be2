#include "runner/engine/verify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/report/style.hpp"

namespace gavel::cli {
namespace {

constexpr std::size_t kTestsPerBlock = 60;
constexpr std::size_t kUsualColumns = 120;

// One letter for each of these tests, with a gap after every tenth.
std::string grid_cells(const Task& task, const SubmissionResult& result, std::size_t first, std::size_t end,
                       const Style& style) {
  std::string cells;
  for (std::size_t index = first; index < end; ++index) {
    if (index > first && index % 10 == 0) cells += ' ';
    const auto test = std::ranges::find(result.tests, task.tests[index].name, &TestResult::name);
    if (test == result.tests.end()) {
      cells += style.faint("-");
    } else {
      cells += style.verdict(test->verdict, test->verdict == Verdict::AC ? "." : to_text(test->verdict).substr(0, 1));
    }
  }
  return cells;
}

std::string grid(const Task& task, const std::vector<ExampleOutcome>& outcomes, const Style& style) {
  std::string text;
  for (std::size_t first = 0; first < task.tests.size(); first += kTestsPerBlock) {
    const std::size_t end = std::min(first + kTestsPerBlock, task.tests.size());
    std::string ruler;
    for (std::size_t index = first; index < end; index += 10) ruler += fmt::format("{:<11}", index + 1);
    Table table("lllrrl");
    table.add({"", style.faint(trim(ruler)), "", "", "", ""});
    for (const auto& [example, result, as_promised] : outcomes) {
      std::vector<std::string> row{excerpt(example.name, 50), grid_cells(task, result, first, end, style)};
      if (first == 0) {
        row.insert(row.end(),
                   {style.verdict(result.verdict), task.scoring.is_scored && result.score ? to_text(*result.score) : "",
                    fmt::format("{:.2f} s", result.cpu().count()), as_promised ? "" : style.bold("not as promised")});
      }
      row.resize(6);
      table.add(std::move(row));
    }
    std::vector<std::string> names;
    for (std::size_t index = first; index < end; ++index) {
      // A folder is named once, before the first of its tests.
      const fs::path name = task.tests[index].name;
      const bool same_folder =
          index > first && fs::path(task.tests[index - 1].name).parent_path() == name.parent_path();
      if (!same_folder && name.has_parent_path()) names.push_back("[" + printable(name.parent_path().native()) + "]");
      names.push_back(fmt::format("{}={}", index + 1, printable(name.filename().native())));
    }
    const Style wrapped{style.colour, style.columns == 0 ? kUsualColumns : style.columns};
    text += table.render(2) + "\n" + style.faint(wrapped.paragraph(join(names, " "), 2)) + "\n";
  }
  return text + style.faint("  . passed   - not run   otherwise the verdict's first letter") + "\n\n";
}

void show(const Problem& problem, const Verification& verification) {
  const Findings& findings = verification.findings;
  const Style style = Style::of(STDOUT_FILENO);
  std::cout << style.bold(printable(problem.task.name)) << ": " << plural(problem.task.tests.size(), "test")
            << (verification.time_limit ? ", " + to_text(*verification.time_limit) : "") << ", "
            << to_text(problem.task.limits.memory) << "\n\n";
  if (!verification.outcomes.empty()) std::cout << grid(problem.task, verification.outcomes, style);
  const auto list = [&](const std::string& label, const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
      std::cout << "  " << label << " "
                << printable(replace_all(line, problem.info.folder.native(), problem.info.origin.native())) << '\n';
    }
  };
  list("checked:", findings.checked);
  list("note:", findings.notes);
  list(style.verdict(Verdict::TLE, "warning:"), findings.warnings);
  list(style.verdict(Verdict::WA, "fault:"), findings.faults);
  std::cout << '\n'
            << printable(problem.task.name) << (findings.faults.empty() ? " is sound: " : " is not sound: ")
            << plural(findings.faults.size(), "fault") << ", " << plural(findings.warnings.size(), "warning")
            << std::endl;
}

ExitCode run_verify(const Invocation& invocation) {
  const VerifyRequest request{read_problem_request(invocation, invocation.operands[0]), invocation.has("quick"),
                              read_engine_options(invocation)};
  bool is_first = true;
  bool is_sound = true;
  verify(request, status_line(), [&](const Problem& problem, const Verification& verification) {
    if (!std::exchange(is_first, false)) std::cout << '\n';
    show(problem, verification);
    is_sound &= verification.findings.faults.empty();
  });
  return is_sound ? kDone : kFinding;
}

}  // namespace

Subcommand verify_command() {
  return {.name = "verify",
          .operands = "PROBLEM",
          .fewest_operands = 1,
          .most_operands = 1,
          .summary = "check that a problem package is sound",
          .description =
              "Runs the input validators on valid and invalid inputs, the checker on right and damaged outputs,\n"
              "and every example submission on every test, and checks the time limit's margins. Exits with 1\n"
              "if it finds a fault. PROBLEM may be a contest.",
          .examples = {"gavel verify pusher", "gavel verify contest/ --quick"},
          .options = Options{{"quick", "", "stop each example where grading would, unless its promise needs more"}} +
                     spec_option() + jobs_option() + limit_options() + comparison_options() + engine_options(),
          .run = run_verify};
}

}  // namespace gavel::cli
