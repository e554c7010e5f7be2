#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "runner/author/export/comparison.hpp"
#include "runner/author/export/export.hpp"
#include "runner/author/export/kattis_metadata.hpp"
#include "runner/author/export/latex.hpp"
#include "runner/author/export/scoring.hpp"
#include "runner/author/export/wrapper.hpp"
#include "runner/base/log.hpp"
#include "runner/base/yaml.hpp"
#include "runner/base/yaml_writer.hpp"
#include "runner/formats/common/links.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/plan.hpp"
#include "runner/model/comparison.hpp"
#include "runner/model/described_subtasks.hpp"

namespace gavel {
namespace {

// Binaries suit one machine only, and other judges build from source.
void drop_binaries(const fs::path& folder) {
  const fs::path file = folder / "generators/gavel.yaml";
  const Yaml settings = Yaml::load(file);
  if (!settings["binaries"]) return;
  for (const Yaml& entry : settings["binaries"].items()) {
    const fs::path binary = path_in_package({.info = {.folder = folder}}, entry["binary"].text(), entry.where());
    if (is_file(binary) && fs::remove(binary) && fs::is_empty(binary.parent_path())) fs::remove(binary.parent_path());
  }
  const std::string text = read_file(file, mib(1));
  std::string kept;
  bool dropping = false;
  for (const std::string_view line : split_lines(text)) {
    if (!line.empty() && !is_space(line[0]) && line[0] != '-') dropping = line.starts_with("binaries:");
    if (!dropping) kept += std::string(line) + "\n";
  }
  write_file(file, kept);
}

// Other judges do not read that file.
bool gavel_yaml_changes_verdicts(const Problem& problem) {
  const Yaml file = Yaml::load(problem.info.folder / "generators/gavel.yaml");
  return file["checker"]["program"] || file["checker"]["convention"] || file["checker"]["args"] || file["limits"] ||
         file["files"] || file["drivers"]["folder"];
}

// In a copy of a Kattis package, which has testlib validators where the format wants its own.
void wrap_copied_validators(const Problem& problem, const fs::path& folder) {
  for (const ProgramSpec& spec : problem.authoring.validators) {
    const fs::path place = spec.path.parent_path().lexically_relative(problem.info.folder);
    if (spec.convention == Convention::kattis || (place != "input_validators" && place != "input_format_validators"))
      continue;
    const TempFolder wrapped;
    if (!write_wrapped_validator(problem.task, spec, wrapped.path())) continue;
    fs::remove_all(folder / place / spec.path.filename());
    copy_files(wrapped.path(), folder / place / spec.path.stem());
  }
}

// For a package that leaves some of its data to its plan.
void copy_made_data(const Problem& problem, const fs::path& folder) {
  copy_files(problem.authoring.data, folder);
  for (const TestCase& test : problem.task.tests) {
    put_copy(test.input, folder / (test.name + ".in"));
    put_copy(test.answer, folder / (test.name + ".ans"));
  }
}

// The legacy format has no place for one, so it goes where DOMjudge keeps it.
void state_legacy_time_limit(const Task& task, const fs::path& folder) {
  const fs::path file = folder / "domjudge-problem.ini";
  std::string text = is_file(file) ? read_file(file, mib(1)) : "";
  RE2::GlobalReplace(&text, R"((?m)^[ \t]*timelimit[ \t]*=.*\n?)", "");
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  write_file(file, text + fmt::format("timelimit='{}'\n", task.limits.time->count()));
}

// Otherwise another judge would derive a limit of its own, or take its default. The rest of the file stays as it is.
void state_time_limit(const Problem& problem, const fs::path& file) {
  const Yaml old = Yaml::load(file);
  if (old["limits"]["time_limit"]) return;
  const double seconds = problem.task.limits.time->count();
  Arguments entries{fmt::format("time_limit: {}", seconds)};
  if (!old["limits"]["time_resolution"] && seconds != std::floor(seconds))
    entries.push_back(fmt::format("time_resolution: {}", seconds));
  std::string text = read_file(file, mib(1));
  if (!RE2::Replace(&text, R"((?m)^limits:\s*\{)", "\\0" + join(entries, ", ") + ", ") &&
      !RE2::Replace(&text, R"((?m)^limits:(?:\s*#.*)*\s*(\n +))", "\\0" + join(entries, "\\1") + "\\1")) {
    RE2::Replace(&text, R"((?m)^limits:.*$)", "");
    text += "\nlimits:\n  " + join(entries, "\n  ") + "\n";
  }
  write_file(file, text);
  if (Yaml::load(file)["limits"].entries().size() != old["limits"].entries().size() + entries.size())
    refuse_export(problem, "a time limit that is not in its problem.yaml; write it there");
}

// Flags cannot state every comparison, and DOMjudge reads them only in the legacy format. A program works everywhere.
bool needs_written_checker(const Task& task, Format format) {
  if (!uses_default_comparison(task) || !has_common_flags(task)) return is_judged_by_description(task);
  const std::optional<Arguments> flags = kattis_flags(task.checking.arguments);
  return !flags || (!flags->empty() && format != Format::legacy);
}

Problem with_written_checker(Problem problem, Format format) {
  if (!needs_written_checker(problem.task, format)) return problem;
  const bool is_described = is_judged_by_description(problem.task);
  const fs::path source = problem.info.new_storage() / (is_described ? "checker.cpp" : "compare.cpp");
  write_file(source, is_described ? description_as_checker(problem.task, Convention::kattis)
                                  : comparison_as_checker(problem, Convention::kattis));
  problem.task.checking.checkers = {{.path = source}};
  set_checker_arguments(problem.task, {});
  return problem;
}

// Writes a problem that was loaded from another format.
class Converter {
 public:
  Converter(const Runtime& runtime, const Problem& problem, bool legacy, fs::path folder)
      : runtime_(runtime), problem_(problem), legacy_(legacy), folder_(std::move(folder)) {}

  void write() {
    refuse_other_kinds();
    metadata_.write(folder_);
    if (problem_.task.scoring.is_scored) {
      legacy_ ? write_legacy_groups() : write_scored_groups();
    } else {
      write_unscored_groups();
    }
    write_programs();
    write_examples();
    write_statements();
    if (const std::size_t count = load_program_cases(problem_).size(); count > 0)
      log_warning(problem_.task.name + ": this conversion leaves out " + plural(count, "case") +
                  " for testing the validators and the checker");
    for (const char* name : {"attachments", "include"}) {
      if (is_folder(problem_.info.folder / name))
        put_program({problem_.info.folder / name}, folder_ / name, !problem_.task.build.constants.empty());
    }
    if (has_data_folder(problem_) && is_folder(problem_.info.folder / "generators") &&
        !gavel_yaml_changes_verdicts(problem_))
      put_copy(problem_.info.folder / "generators", folder_ / "generators");
  }

 private:
  void refuse_other_kinds() const {
    for_each_program(problem_.task, [&](Role role, const ProgramSpec& program) {
      const bool is_wrapped = role == Role::checker && can_wrap_checker(problem_.task, program);
      if (decides_results(role) && program.convention != Convention::kattis && !is_wrapped) {
        refuse_export(problem_, "its " + std::string(to_text(program.convention)) + " checker or interactor");
      }
    });
    if (problem_.task.checking.checkers.size() > 1) refuse_export(problem_, "its several checkers");
    if (!problem_.task.io.input_file.empty() || !problem_.task.io.output_file.empty())
      refuse_export(problem_, "its input and output files");
    if (task_.has_passes && legacy_) refuse_export(problem_, "its several passes");
    const auto is_elsewhere = [&](const auto& driver) {
      return driver.second.folder.parent_path() != problem_.info.folder / "include";
    };
    if (std::ranges::any_of(problem_.task.build.drivers, is_elsewhere)) refuse_export(problem_, "its drivers");
    if (problem_.task.io.may_write_files) refuse_export(problem_, "allow_file_writing");
    if (!problem_.task.build.languages.empty()) refuse_export(problem_, "its list of languages");
    if (problem_.task.scoring.is_scored && judge_of(problem_.task) != nullptr &&
        may_give_points(problem_.task, *judge_of(problem_.task)))
      refuse_export(problem_, "a checker that gives scores");
    for (const TestCase& test : problem_.task.tests) {
      if (!test.arguments.empty() || !test.files.empty())
        refuse_export(problem_, "the arguments or files of " + test.name);
    }
  }

  std::string flags_of(const TestCase& test) const {
    YamlWriter yaml;
    return metadata_.add_flags(yaml, test).finish();
  }

  // Tests keep their names where those are directly in the group, and are otherwise numbered, to keep their order.
  void write_group(const std::string& name, const std::vector<std::size_t>& tests, YamlWriter& settings) const {
    const fs::path folder = folder_ / "data" / name;
    const bool keep_names = has_data_folder(problem_) && std::ranges::all_of(tests, [&](std::size_t test) {
                              return fs::path(problem_.task.tests[test].name).parent_path() == name;
                            });
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const TestCase& test = problem_.task.tests[tests[i]];
      const std::string stem =
          folder / (keep_names ? fs::path(test.name).filename().string()
                               : fmt::format("{:0{}}", i + 1, std::to_string(tests.size()).size()));
      put_copy(test.input, stem + ".in");
      put_copy(test.answer, stem + ".ans");
      const std::string flags = flags_of(test);
      if (!legacy_ && !flags.empty()) put_file(stem + ".yaml", flags);
      if (legacy_ && flags != flags_of(problem_.task.tests[tests[0]]))
        refuse_export(problem_, "flags that differ within " + name);
    }
    if (legacy_ && !tests.empty()) metadata_.add_flags(settings, problem_.task.tests[tests[0]]);
    if (const std::string text = settings.finish(); !text.empty())
      put_file(folder / (legacy_ ? "testdata.yaml" : "test_group.yaml"), text);
  }

  void write_unscored_groups() const {
    std::map<std::string, std::vector<std::size_t>> groups;
    for (std::size_t i = 0; i < problem_.task.tests.size(); ++i) {
      // Samples are judged first, so only those that lead can stay samples.
      const bool sample =
          problem_.task.tests[i].shared && !groups.contains("secret") && i + 1 < problem_.task.tests.size();
      groups[sample ? "sample" : "secret"].push_back(i);
    }
    for (const auto& [name, tests] : groups) {
      YamlWriter settings;
      write_group(name, tests, settings);
    }
  }

  void write_scored_groups() const {
    const std::vector<Subtask> groups = kattis_groups_of(problem_);
    put_file(folder_ / "data/secret/test_group.yaml",
             YamlWriter().number("max_score", *problem_.task.scoring.max_score).finish());
    for (const Subtask& group : groups) {
      if (group.points != std::floor(group.points))
        refuse_export(problem_, "a group of " + to_text(group.points) + " points, where it has only whole ones");
      YamlWriter settings;
      if (group.name != "sample") {
        settings.number("max_score", group.points);
        settings.word("score_aggregation", group.scoring == Group::Scoring::sum ? "sum" : "pass-fail");
      }
      if (!group.required.empty()) settings.texts("require_pass", group.required);
      write_group(group.name, group.tests, settings);
    }
  }

  void write_legacy_groups() const {
    const auto write_upper = [&](const char* file, const char* grader_flags) {
      YamlWriter yaml;
      yaml.word("on_reject", "continue")
          .word("range", fmt::format("0 {}", problem_.task.scoring.max_score.value_or(0)));
      put_file(folder_ / file, yaml.word("grader_flags", grader_flags).finish());
    };
    write_upper("data/testdata.yaml", "ignore_sample");
    // A rejected submission has no score in this format, so any points make it an accepted one.
    write_upper("data/secret/testdata.yaml", "first_error accept_if_any_accepted");
    for (const Subtask& subtask : kattis_groups_of(problem_)) {
      if (!subtask.required.empty()) refuse_export(problem_, "the dependencies of " + subtask.name);
      const bool sum = subtask.scoring == Group::Scoring::sum;
      YamlWriter settings;
      settings.word("on_reject", sum ? "continue" : "break");
      settings.number("accept_score", sum ? problem_.task.tests[subtask.tests[0]].points : subtask.points);
      settings.word("range", fmt::format("0 {}", subtask.points));
      settings.word("grader_flags", sum ? "first_error sum accept_if_any_accepted" : "first_error min");
      write_group(subtask.name, subtask.tests, settings);
    }
  }

  void put_program(const ProgramSpec& spec, const fs::path& to, bool with_constants = true) const {
    if (!with_constants) return put_copy(spec.path, to);
    for (const SourceFile& file : source_of(problem_.task, spec).files) {
      put_file(is_folder(spec.path) || !spec.extra_files.empty() ? to / file.name : to, file.content, file.executable);
    }
  }

  void write_programs() const {
    if (const ProgramSpec* spec = judge_of(problem_.task)) {
      const fs::path folder = folder_ / (legacy_ ? "output_validators/checker" : "output_validator");
      if (spec->convention != Convention::kattis) {
        write_wrapped_checker(problem_.task, *spec, folder);
      } else {
        put_program(*spec,
                    is_folder(spec->path) || !spec->extra_files.empty() ? folder : folder / spec->path.filename());
      }
    }
    for (const ProgramSpec& spec : problem_.authoring.validators) {
      if (spec.convention == Convention::kattis) {
        put_program(spec, folder_ / "input_validators" / spec.path.filename());
      } else if (!write_wrapped_validator(problem_.task, spec, folder_ / "input_validators" / spec.path.stem())) {
        log_warning(spec.path.string() + ": left out, as this validator does not exit as the format asks");
      }
    }
    for (const fs::path& entry :
         package_entries(first_folder(problem_.info.folder, {"input_validators", "input_format_validators"}))) {
      if (is_validation_script(entry)) put_program({entry}, folder_ / "input_validators" / entry.filename());
    }
  }

  // The legacy format has fewer folders, and counts whatever earns points as accepted.
  std::string legacy_folder(const Example& example) const {
    std::string own = fs::path(example.name).parent_path();
    const bool is_known = own == "wrong_answer" || own == "time_limit_exceeded" || own == "run_time_error";
    // Only a run tells a crash from too much output, which that format's tools do not count as one.
    const bool is_clear = is_known && own != "run_time_error";
    if (own == "accepted" || (is_clear && !problem_.task.scoring.is_scored)) return own;
    for (const Promise& promise : example.promises) {
      if (!is_clear || !promise.tests.empty() || !promise.score) continue;
      if (promise.score->first > 0) return "partially_accepted";
      if (promise.score->second == 0) return own;
    }
    const SubmissionResult result = run_examples(runtime_, problem_, {example}, false).front();
    if (result.verdict == Verdict::CE || result.verdict == Verdict::JE) return is_known ? own : "";
    if (result.score > 0) return result.score == problem_.task.scoring.max_score ? "accepted" : "partially_accepted";
    if (result.package_verdict == Verdict::OLE) return "output_limit";
    if (result.package_verdict == Verdict::WA) return "wrong_answer";
    return result.package_verdict == Verdict::TLE ? "time_limit_exceeded" : "run_time_error";
  }

  void write_examples() const {
    std::vector<std::string> notes;
    for (const Example& example : load_examples(problem_, notes)) {
      const std::string folder = legacy_ ? legacy_folder(example) : fs::path(example.name).parent_path().string();
      const fs::path target = folder_ / "submissions" / folder / example.program.path.filename();
      if (folder.empty() || fs::exists(target)) {
        log_warning(example.name + ": left out, as this format has no place for it");
      } else {
        put_program(example.program, target);
      }
    }
  }

  // The legacy format takes no Markdown, and LaTeX there takes no other script: those go along as attachments.
  void write_statements() const {
    const fs::path to = folder_ / (legacy_ ? "problem_statement" : "statement");
    const auto entries = package_entries(first_folder(problem_.info.folder, {"statement", "problem_statement"}));
    if (entries.empty()) log_warning(problem_.task.name + " has no statement, which other tools will ask for");
    for (const fs::path& entry : entries) {
      if (!legacy_ || entry.extension() != ".md") {
        put_copy(entry, to / (entry.filename() == "problem.tex" ? "problem.en.tex" : entry.filename()));
        continue;
      }
      const std::string text = substitute(read_file(entry, mib(8)), problem_.task.build.constants, "{{", "}}");
      if (entry.filename() == "problem.en.md" || !is_file(entry.parent_path() / "problem.en.md")) {
        put_file(to / entry.filename().replace_extension(".tex"), statement_to_latex(problem_.info.title, text));
      } else {
        put_file(folder_ / "attachments" / entry.filename(), text);
      }
    }
  }

  const Runtime& runtime_;
  const Problem& problem_;
  const TaskRunner& task_ = runner_of(problem_.task);
  bool legacy_;
  fs::path folder_;
  KattisMetadata metadata_{problem_, legacy_};
};

}  // namespace

void write_kattis(const Runtime& runtime, const Problem& problem, Format format, const fs::path& folder) {
  // These formats take the statement along, whose links loading lets pass.
  refuse_escaping_links(problem.info.folder, problem.info.folder);
  const auto follows_format = [](const ProgramSpec& checker) { return checker.convention == Convention::kattis; };
  const bool is_described = is_judged_by_description(problem.task);
  // A legacy package must also declare its checker.
  const bool works_elsewhere = std::ranges::all_of(problem.task.checking.checkers, follows_format) &&
                               !gavel_yaml_changes_verdicts(problem) && description_with_points(problem) == nullptr &&
                               !(is_described && format == Format::legacy);
  if (problem.info.version == (format == Format::legacy ? "legacy" : "2025-09") && works_elsewhere) {
    copy_files(problem.info.folder, folder);
    if (problem.authoring.data != problem.info.folder / "data") copy_made_data(problem, folder / "data");
    wrap_copied_validators(problem, folder);
    if (is_described)
      put_file(folder / "output_validator/checker.cpp", description_as_checker(problem.task, Convention::kattis));
  } else {
    Converter(runtime, with_written_checker(problem, format), format == Format::legacy, folder).write();
  }
  format == Format::legacy ? state_legacy_time_limit(problem.task, folder)
                           : state_time_limit(problem, folder / "problem.yaml");
  drop_binaries(folder);
}

}  // namespace gavel
