#include "runner/export/export.hpp"

#include <algorithm>

#include "runner/base/archive.hpp"
#include "runner/base/draft.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/paths.hpp"
#include "runner/base/zip_writer.hpp"
#include "runner/problem/formats/package_files.hpp"
#include "runner/problem/plan.hpp"

namespace gavel {
namespace {

Problem as_pass_fail(Problem problem) {
  log_warning(problem.name + " states no scores, so it is written as pass-fail, and no comparison is by lines");
  make_pass_fail(problem);
  if (problem.checker_arguments == Arguments{"lines"}) set_checker_arguments(problem, {"case_sensitive"});
  return problem;
}

// No format has a place for these.
void warn_of_lost_settings(const Problem& problem) {
  const Yaml file = Yaml::load(problem.folder / "generators/gavel.yaml");
  for (const char* key : {"std", "count_stderr"}) {
    if (!file[key]) continue;
    log_warning(problem.name + ": no format can state gavel.yaml's '" + key + ": " + file[key].text() +
                "'; set that on the other judge");
  }
}

}  // namespace

void write_whole(const Problem& problem, const fs::path& destination,
                 const std::function<void(const fs::path&)>& write) {
  const auto refuse = [&](const std::string& cause) { throw InputError(destination.string() + ": " + cause); };
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::absolute(destination), error);
  if (error) refuse(error.message());
  if (lies_in(target, problem.folder)) refuse("lies inside the problem itself");
  require_built(problem);
  const fs::path name = own_name(target);
  if (!is_archive_name(name)) return write_new_folder(destination, write);
  if (name.extension() != ".zip") refuse("gavel writes a folder or a .zip file");
  write_new_file(destination, [&](const fs::path& zip) {
    const fs::path folder = zip.string() + "-files";
    fs::create_directory(folder);
    write(folder);
    write_zip(folder, zip);
  });
}

void export_problem(const Runtime& runtime, const Problem& problem, Format format, const fs::path& destination) {
  if (task_of(problem).takes_outputs) refuse_export(problem, "its output-only type");
  if (problem.manager) refuse_export(problem, "its manager");
  if (!problem.limits.time_by_language.empty() || !problem.limits.memory_by_language.empty())
    refuse_export(problem, "its limits by language");
  if (!problem.build_command.empty()) refuse_export(problem, "its build command");
  for (const TestCase& test : problem.tests) {
    if (!test.expected_files.empty()) refuse_export(problem, "the files that test " + test.name + " expects");
    if (test.time_limit || test.memory_limit) refuse_export(problem, "the separate limits of test " + test.name);
  }
  write_whole(problem, destination, [&](const fs::path& folder) {
    if (format == Format::plain) {
      write_plain(runtime, problem, folder);
    } else if (problem.rules_are_defaults) {
      write_kattis(runtime, as_pass_fail(problem), format, folder);
    } else {
      write_kattis(runtime, problem, format, folder);
    }
    write_description(problem, format, folder);
    warn_of_lost_settings(problem);
  });
}

void refuse_export(const Problem& problem, const std::string& feature) {
  throw InputError(problem.name + " cannot be exported in this format, because of " + feature);
}

std::vector<Subtask> subtasks_of(const Problem& problem) {
  if (problem.groups.front().rejected_scores_zero) refuse_export(problem, "its legacy rules for scoring");
  if (!problem.max_score) refuse_export(problem, "its unbounded score");
  std::vector<Subtask> subtasks;
  for (const Group& group : problem.groups) {
    if (group.members.empty()) continue;
    if (group.members.front().is_group) {
      if (group.scoring != Group::Scoring::sum || !group.required.empty())
        refuse_export(problem, "the rule of the group " + group.name);
      continue;
    }
    Subtask& subtask =
        subtasks.emplace_back(Subtask{.name = group.name, .scoring = group.scoring, .points = group.max_score});
    if (group.scoring == Group::Scoring::all_or_nothing) subtask.scoring = Group::Scoring::min;
    for (const Group::Member& member : group.members) subtask.tests.push_back(member.index);
    for (const std::size_t required : group.required) {
      if (!problem.groups[required].members.empty()) subtask.required.push_back(problem.groups[required].name);
    }
  }
  return subtasks;
}

void put_file(const fs::path& path, std::string_view content, bool executable) {
  fs::create_directories(path.parent_path());
  write_file(path, content, executable);
}

void put_copy(const fs::path& from, const fs::path& to) {
  if (is_folder(from)) return copy_files(from, to);
  fs::create_directories(to.parent_path());
  save_contents(open_file(from).get(), to);
}

}  // namespace gavel
