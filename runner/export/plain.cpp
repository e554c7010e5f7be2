#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "runner/base/locations.hpp"
#include "runner/base/yaml_writer.hpp"
#include "runner/execute/find_convention.hpp"
#include "runner/export/export.hpp"
#include "runner/problem/comparison.hpp"

namespace gavel {
namespace {

void refuse_other_kinds(const Problem& problem) {
  if (task_of(problem).is_interactive) refuse_export(problem, "its interactor");
  if (task_of(problem).has_passes) refuse_export(problem, "its several passes");
  if (!problem.drivers.empty()) refuse_export(problem, "its included files");
  if (!problem.languages.empty()) refuse_export(problem, "its list of languages");
  if (problem.may_write_files || !problem.input_file.empty() || !problem.output_file.empty()) {
    refuse_export(problem, "the files that submissions read or write");
  }
  for (const TestCase& test : problem.tests) {
    if (!test.arguments.empty() || !test.files.empty())
      refuse_export(problem, "the arguments or files of " + test.name);
    if (test.checker_arguments != problem.checker_arguments)
      refuse_export(problem, "checker flags that differ between tests");
  }
}

std::string token_checker(const Comparison& comparison) {
  std::string source = read_file(data_folder() / "export/token_checker.cpp", mib(1));
  const auto set = [&](const std::string& name, const std::string& usual, const auto& value) {
    source = replace_all(source, name + " = " + usual + ";", fmt::format("{} = {};", name, value));
  };
  set("kCaseSensitive", "false", comparison.case_sensitive);
  set("kSpaceSensitive", "false", comparison.space_change_sensitive);
  set("kAbsoluteTolerance", "-1", comparison.absolute_tolerance.value_or(-1));
  set("kRelativeTolerance", "-1", comparison.relative_tolerance.value_or(-1));
  return source;
}

// The built-ins' checkers follow both conventions.
void write_checker(const Runtime& runtime, const Problem& problem, const fs::path& folder) {
  if (problem.checkers.empty()) {
    const Comparison comparison = parse_comparison(problem.checker_arguments);
    if (comparison.layout != Comparison::Layout::tokens || comparison.picks())
      refuse_export(problem, "its comparison by lines, numbers or a pattern");
    return write_file(folder / "checker.cpp", token_checker(comparison));
  }
  const ProgramSpec& checker = problem.checkers.front();
  const Source source = source_of(problem, checker);
  const Language* language = language_of(source, runtime.languages());
  const auto is_header = [](const SourceFile& file) {
    return file.name.ends_with(".h") || file.name.ends_with(".hpp");
  };
  if (problem.checkers.size() > 1 || language == nullptr || language->id != "cpp" ||
      std::ranges::count_if(source.files, is_header) + 1 != std::ssize(source.files)) {
    refuse_export(problem, "a checker that is not one C++ file");
  }
  const TestCase& test = problem.tests.front();
  const bool is_kattis = checker.convention == Convention::kattis;
  if (is_kattis &&
      (!problem.checker_arguments.empty() || !works_as_testlib(runtime.executor(problem), open_test(test), checker))) {
    refuse_export(problem, "a checker that follows only the Kattis convention");
  }
  if (!is_kattis && checker.convention != Convention::testlib) {
    refuse_export(problem, "a checker that does not follow the testlib convention");
  }
  const auto mentions_points = [&](const SourceFile& file) {
    return !is_header(file) && (contains(file.content, "quitp") || contains(file.content, "score"));
  };
  const bool scale_is_lost = problem.full_points || (problem.scored && problem.format != Format::plain);
  if (scale_is_lost && std::ranges::any_of(source.files, mentions_points)) {
    refuse_export(problem, "a checker that gives scores");
  }
  for (const SourceFile& file : source.files)
    put_file(folder / (is_header(file) ? file.name : "checker.cpp"), file.content);
}

bool compares_as_hydro(const Problem& problem) {
  return uses_default_comparison(problem) && problem.checker_arguments == Arguments{"lines"};
}

std::string hydro_config(const Problem& problem) {
  std::vector<Subtask> subtasks{{.tests = std::vector<std::size_t>(problem.tests.size()), .points = 100}};
  std::iota(subtasks[0].tests.begin(), subtasks[0].tests.end(), 0);
  if (problem.scored) subtasks = subtasks_of(problem);
  const auto id_of = [&](const std::string& name) {
    return std::ranges::find(subtasks, name, &Subtask::name) - subtasks.begin() + 1;
  };
  YamlWriter yaml;
  yaml.word("type", "default").word("time", fmt::format("{:.0f}ms", problem.limits.time->count() * 1000));
  yaml.word("memory", fmt::format("{}m", problem.limits.memory.mib()));
  if (!compares_as_hydro(problem)) {
    // Hydro's usual C++ is of 2014.
    yaml.word("checker_type", "testlib").map("checker").word("file", "checker.cpp").word("lang", "cc.cc17o2").end();
  }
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
      if (sum || problem.tests[test].points != subtask.points) yaml.number("score", problem.tests[test].points);
      yaml.end();
    }
    yaml.end().end();
  }
  return yaml.finish();
}

}  // namespace

void write_plain(const Runtime& runtime, const Problem& problem, const fs::path& folder) {
  refuse_other_kinds(problem);
  write_file(folder / "config.yaml", hydro_config(problem));
  if (!compares_as_hydro(problem)) write_checker(runtime, problem, folder);
  for (std::size_t index = 0; index < problem.tests.size(); ++index) {
    put_copy(problem.tests[index].input, folder / fmt::format("{}.in", index + 1));
    put_copy(problem.tests[index].answer, folder / fmt::format("{}.out", index + 1));
  }
}

}  // namespace gavel
