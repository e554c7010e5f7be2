#include <fmt/core.h>

#include <algorithm>

#include "runner/author/export/comparison.hpp"
#include "runner/author/export/export.hpp"
#include "runner/author/export/scoring.hpp"
#include "runner/author/export/wrapper.hpp"
#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/base/yaml_writer.hpp"
#include "runner/formats/common/testlib_header.hpp"
#include "runner/judge/execute/checker.hpp"
#include "runner/judge/execute/find_convention.hpp"
#include "runner/model/comparison.hpp"

namespace gavel {
namespace {

void refuse_other_kinds(const Problem& problem) {
  if (runner_of(problem.task).is_interactive) refuse_export(problem, "its interactor");
  if (runner_of(problem.task).has_passes) refuse_export(problem, "its several passes");
  if (!problem.task.build.drivers.empty()) refuse_export(problem, "its included files");
  if (!problem.task.build.languages.empty()) refuse_export(problem, "its list of languages");
  if (problem.task.io.may_write_files || !problem.task.io.input_file.empty() || !problem.task.io.output_file.empty()) {
    refuse_export(problem, "the files that submissions read or write");
  }
  for (const TestCase& test : problem.task.tests) {
    if (!test.arguments.empty() || !test.files.empty())
      refuse_export(problem, "the arguments or files of " + test.name);
  }
  if (!has_common_flags(problem.task)) refuse_export(problem, "checker flags that differ between tests");
}

bool is_header(const SourceFile& file) { return file.name.ends_with(".h") || file.name.ends_with(".hpp"); }

// Hydro reads only the start of stderr. A checker of the user's own making may say there whatever it likes.
bool says_its_verdict_first(const Runtime& runtime, const Problem& problem, const ProgramSpec& checker) {
  if (checker.convention == Convention::testlib && !includes_testlib(checker.path)) return false;
  const OpenTest test = open_test(problem.task.tests.front());
  const CheckerRun run = run_checker(runtime.executor(problem), test, checker, Convention::testlib, test.answer.get());
  return run.outcome.errors.starts_with("ok ");
}

void put_verdict_first(const Runtime& runtime, const Problem& problem, const ProgramSpec& written) {
  const std::string prelude = read_file(data_folder() / "export/hydro_verdict.cpp", mib(1));
  const std::string source = read_file(written.path, mib(32));
  write_file(written.path,
             prelude + "\n" + source.substr(source.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  try {
    runtime.tools.get(runtime.sandbox.box(), problem.task, Role::checker, written);
  } catch (const JudgeError& error) {
    refuse_export(problem,
                  std::string("a checker that does not print \"ok \" first. Wrapped so that it does, ") + error.what());
  }
}

// The built-ins' checkers follow both conventions. Returns the headers that it wrote.
std::vector<fs::path> write_checker(const Runtime& runtime, const Problem& problem, const fs::path& folder) {
  const ProgramSpec& checker = problem.task.checking.checkers.front();
  const Source source = source_of(problem.task, checker);
  const Language* language = language_of(source, runtime.languages());
  if (problem.task.checking.checkers.size() > 1 || language == nullptr || language->id != "cpp" ||
      std::ranges::count_if(source.files, is_header) + 1 != std::ssize(source.files)) {
    refuse_export(problem, "a checker that is not one C++ file");
  }
  const TestCase& test = problem.task.tests.front();
  const bool is_kattis = checker.convention == Convention::kattis;
  if (is_kattis && (!problem.task.checking.arguments.empty() ||
                    !works_as_testlib(runtime.executor(problem), open_test(test), checker))) {
    refuse_export(problem, "a checker that follows only the Kattis convention");
  }
  if (!is_kattis && checker.convention != Convention::testlib) {
    refuse_export(problem, "a checker that does not follow the testlib convention");
  }
  const bool gives_points = may_give_points(problem.task, checker);
  const bool scores_as_hydro = problem.task.checking.whole_points && !problem.task.checking.full_points;
  if (gives_points && !scores_as_hydro) refuse_export(problem, "a checker that gives scores");
  ProgramSpec written{.path = folder / "checker.cpp", .convention = Convention::testlib};
  for (const SourceFile& file : source.files) {
    put_file(is_header(file) ? written.extra_files.emplace_back(folder / file.name) : written.path, file.content);
  }
  if (!gives_points && !says_its_verdict_first(runtime, problem, checker)) put_verdict_first(runtime, problem, written);
  return written.extra_files;
}

void add_checker(YamlWriter& yaml, const Runtime& runtime, const Problem& problem, const fs::path& folder) {
  const std::string judge =
      uses_default_comparison(problem.task) ? parse_comparison(problem.task.checking.arguments).judge : "";
  if (judge == "hydro_strict") yaml.word("checker_type", "strict");
  if (judge.starts_with("hydro_")) return;
  // Hydro's usual C++ is of 2014.
  yaml.word("checker_type", "testlib").map("checker").word("file", "checker.cpp").word("lang", "cc.cc17o2").end();
  if (is_judged_by_description(problem.task))
    return write_file(folder / "checker.cpp", description_as_checker(problem.task, Convention::testlib));
  if (problem.task.checking.checkers.empty())
    return write_file(folder / "checker.cpp", comparison_as_checker(problem, Convention::testlib));
  Arguments headers;
  for (const fs::path& header : write_checker(runtime, problem, folder)) {
    if (header.parent_path() != folder) refuse_export(problem, "a checker with headers in a subfolder");
    headers.push_back(header.filename());
  }
  if (!headers.empty()) yaml.texts("judge_extra_files", headers);
}

// Hydro takes a score of 0 for one that is missing, and fills it in with what the others leave of 100. If that is
// nothing, it runs the subtask only as a sum.
std::vector<Subtask> hydro_subtasks(const Problem& problem) {
  if (!problem.task.scoring.is_scored) return {{.tests = every_test(problem.task), .points = 100}};
  std::vector<Subtask> subtasks = subtasks_of(problem);
  double total = 0;
  for (const Subtask& subtask : subtasks) total += subtask.points;
  const auto is_worthless = [&](std::size_t test) { return problem.task.tests[test].points == 0; };
  for (Subtask& subtask : subtasks) {
    if (subtask.points == 0 && total < 100 - 1e-6)
      refuse_export(problem, "the group " + subtask.name + ", which has no points and would get the rest of 100");
    if (subtask.points == 0) subtask.scoring = Group::Scoring::sum;
    if (subtask.scoring == Group::Scoring::max && std::ranges::any_of(subtask.tests, is_worthless))
      refuse_export(problem, "a test of no points in the group " + subtask.name);
  }
  return subtasks;
}

void add_subtasks(YamlWriter& yaml, const Problem& problem) {
  const std::vector<Subtask> subtasks = hydro_subtasks(problem);
  const auto id_of = [&](const std::string& name) {
    return std::ranges::find(subtasks, name, &Subtask::name) - subtasks.begin() + 1;
  };
  yaml.list("subtasks");
  for (const Subtask& subtask : subtasks) {
    const bool sum = subtask.scoring == Group::Scoring::sum;
    const char* other = subtask.scoring == Group::Scoring::max ? "max" : "min";
    yaml.map().number("id", id_of(subtask.name)).number("score", subtask.points).word("type", sum ? "sum" : other);
    if (!subtask.required.empty()) {
      yaml.list("if");
      for (const std::string& name : subtask.required) yaml.number({}, id_of(name));
      yaml.end();
    }
    yaml.list("cases");
    for (const std::size_t test : subtask.tests) {
      yaml.map_on_one_line()
          .word("input", fmt::format("{}.in", test + 1))
          .word("output", fmt::format("{}.out", test + 1));
      const double points = problem.task.tests[test].points;
      if (subtask.tests_have_points && (sum || points != subtask.points)) yaml.number("score", points);
      yaml.end();
    }
    yaml.end().end();
  }
}

// These are settings of a Hydro server, which then judges nothing.
void warn_of_hydro_limits(const Task& task) {
  const auto warn = [&](const std::string& excess, const char* setting) {
    log_warning(fmt::format("{}: Hydro cancels every submission to a problem with {}, unless its judge's {} is raised",
                            task.name, excess, setting));
  };
  const Seconds total = *task.limits.time * task.tests.size();
  if (task.tests.size() > 100) warn("over 100 tests", "testcases_max");
  if (total > Seconds(60))
    warn("time limits that add up to over 60 s, as these do to " + to_text(total), "total_time_limit");
  if (task.limits.memory > mib(512)) warn("a memory limit of over 512 MiB", "memoryMax");
}

}  // namespace

void write_plain(const Runtime& runtime, const Problem& problem, const fs::path& folder) {
  refuse_other_kinds(problem);
  YamlWriter yaml;
  yaml.word("type", "default").word("time", fmt::format("{:.0f}ms", problem.task.limits.time->count() * 1000));
  yaml.word("memory", fmt::format("{}m", problem.task.limits.memory.mib()));
  add_checker(yaml, runtime, problem, folder);
  add_subtasks(yaml, problem);
  write_file(folder / "config.yaml", yaml.finish());
  warn_of_hydro_limits(problem.task);
  for (std::size_t index = 0; index < problem.task.tests.size(); ++index) {
    put_copy(problem.task.tests[index].input, folder / fmt::format("{}.in", index + 1));
    put_copy(problem.task.tests[index].answer, folder / fmt::format("{}.out", index + 1));
  }
}

}  // namespace gavel
