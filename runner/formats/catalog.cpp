#include "runner/formats/catalog.hpp"

#include <algorithm>
#include <set>

#include "runner/base/draft.hpp"
#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/formats/common/links.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/common/testlib_header.hpp"
#include "runner/formats/contest.hpp"
#include "runner/formats/gavel_yaml.hpp"
#include "runner/formats/lemon.hpp"
#include "runner/formats/loaders.hpp"
#include "runner/formats/plain/plain.hpp"
#include "runner/formats/plain/plain_parts.hpp"
#include "runner/formats/plan.hpp"
#include "runner/formats/suite/suite.hpp"
#include "runner/model/data_text.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

[[noreturn]] void refuse_name(const std::string& typed) {
  std::vector<std::string> names;
  for (const fs::path& folder : built_in_folders()) names.push_back(folder.filename());
  const std::string built_ins = join(names, ", ");
  const fs::path parent = fs::path(typed).parent_path();
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(parent.empty() ? "." : parent, ignored)) {
    if (is_folder(entry.path())) names.push_back(parent / entry.path().filename());
  }
  throw InputError("no problem '" + typed + "': it is neither a folder nor a built-in (" + built_ins + ")." +
                   suggestion(typed, names));
}

// "tests/A" names one of the problems that share the folder tests.
std::optional<Place> part_of_folder(const fs::path& typed) {
  const fs::path folder = typed.parent_path();
  const std::string name = typed.filename();
  if (!is_folder(folder) || !has_own_tests(folder) || std::ranges::count(problems_sharing(folder), name) == 0)
    return std::nullopt;
  return Place{.folder = folder, .name = name, .origin = folder, .part = name};
}

std::vector<Place> resolve(const std::string& typed, const std::string& format) {
  for (const fs::path& folder : built_in_folders()) {
    if (folder.filename() == typed && !is_package(typed)) return {{folder, typed, folder}};
  }
  if (is_folder(typed) || is_problem_archive(typed)) return find_places(typed, format);
  if (is_file(typed) && typed.ends_with(".cdf")) return find_places(lemon_folder_of(typed), format);
  if (is_file(typed)) throw InputError(typed + ": a file, where a problem's name, folder or archive is needed");
  if (const std::optional<Place> part = part_of_folder(typed)) return {*part};
  if (!contains(typed, ",")) refuse_name(typed);
  std::vector<Place> places;
  for (const std::string& part : split(typed, ',')) {
    if (!trim(part).empty()) std::ranges::move(resolve(std::string(trim(part)), format), std::back_inserter(places));
  }
  if (places.empty()) refuse_name(typed);
  return places;
}

Problem load_place(const Place& place, const std::string& format = {}) {
  Problem problem{.task = {.name = place.name},
                  .info = {.folder = place.folder, .origin = place.origin, .storage = place.storage}};
  // Messages name a file by its place in the archive, and not by where that was unpacked.
  const auto as_typed = [&](std::string_view text) {
    const std::string unstaged = problem.authoring.plan ? replace_all(text, problem.authoring.data.native(),
                                                                      problem.authoring.plan->root.native())
                                                        : std::string(text);
    return replace_all(unstaged, place.folder.native(), place.origin.native());
  };
  wait_for_draft(problem.info.folder / kLockFile);  // another gavel may be writing its tests
  try {
    const std::vector<fs::path> idle_links = screen_links(problem.info.folder);
    const Loader& loader = format.empty() ? loader_for(problem.info.folder) : loader_named(format);
    problem.info.format = loader.name;
    problem.authoring.read_examples = loader.examples;
    problem.authoring.read_program_cases = loader.program_cases;
    loader.load(problem);
    if (!place.part.empty()) keep_tests_of(problem.task, place.part);
    settle_test_limits(problem.task);
    if (problem.info.title.empty()) problem.info.title = problem.task.name;
    if (!problem.task.tests.empty()) problem.task.checking.arguments = problem.task.tests.back().checker_arguments;
    load_gavel_yaml(problem);
    find_description(problem);
    if (problem.info.format == "plain") read_plan(problem, false);
    if (problem.info.format == "plain" && format.empty() && holds_suite(place.folder))
      problem.info.notes.push_back(
          place.folder.string() +
          ": graded by its inputs and answers; --format suite takes its unit tests or calls instead");
    attach_plan(problem);
    attach_testlib_header(problem);
    refuse_used_links(problem, idle_links);
    convert_windows_data(problem);
  } catch (const InputError& error) {
    throw InputError(as_typed(error.what()));
  }
  for (std::string& note : problem.info.notes) {
    // A suite's driver is a copy of its files.
    if (problem.task.is<Suite>())
      note = replace_all(note, problem.task.build.drivers.begin()->second.folder.native(), place.folder.native());
    note = as_typed(note);
  }
  return problem;
}

}  // namespace

std::vector<fs::path> built_in_folders() { return package_entries(data_folder() / "problems"); }

Problem load_problem(const fs::path& path) {
  const fs::path folder = path.has_filename() ? path : path.parent_path();
  return load_place({folder, own_name(path), folder});
}

std::vector<Problem> find_problems(const std::string& typed, const std::string& format) {
  std::vector<Problem> problems;
  std::set<std::string> names;
  for (const Place& place : resolve(typed, format)) {
    problems.push_back(load_place(place, format));
    if (!names.insert(to_lower(problems.back().task.name)).second) {
      throw InputError(typed + ": two problems are named '" + problems.back().task.name + "'");
    }
  }
  return problems;
}

Problem find_problem(const std::string& typed, const std::string& format) {
  const std::vector<Place> places = resolve(typed, format);
  if (places.size() > 1) throw InputError(typed + ": holds " + plural(places.size(), "problem") + "; name one of them");
  return load_place(places.front(), format);
}

}  // namespace gavel
