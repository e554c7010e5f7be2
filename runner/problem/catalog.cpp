#include "runner/problem/catalog.hpp"

#include <algorithm>
#include <set>

#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/problem/kattis.hpp"
#include "runner/problem/package_files.hpp"
#include "runner/problem/plain.hpp"
#include "runner/problem/windows_text.hpp"
#include "runner/problem/workshop.hpp"

namespace gavel {
namespace {

bool is_package(const fs::path& folder) { return is_file(folder / "problem.yaml"); }

void load_package(Problem& problem) {
  const Yaml metadata = Yaml::load(problem.folder / "problem.yaml");
  const std::string version = metadata["problem_format_version"].text("legacy");
  if (version != "2025-09" && !version.starts_with("2023-07")) {
    throw InputError((problem.folder / "problem.yaml").string() + ": format version '" + version +
                     "' is not supported");
  }
  load_kattis(problem, metadata);
}

// The problems of a contest's folder; none if it is one problem itself. Packages always make a contest. Plain
// subfolders are otherwise one problem's tests, and make a contest only under data/, as NOIP lays them out.
std::vector<fs::path> contest_folders(const fs::path& folder) {
  if (is_package(folder)) return {};
  std::vector<fs::path> entries = list_folder(folder);
  if (std::ranges::any_of(entries, is_plain_input)) return {};
  const auto is_test_group = [](const fs::path& entry) {
    const std::string name = to_lower(entry.filename().native());
    return name.starts_with("sample") || name == "secret" || name.starts_with("subtask") || name.starts_with("group") ||
           is_digit(name.front());
  };
  std::erase_if(entries, [](const fs::path& entry) { return !is_folder(entry) || is_ignored_name(entry); });
  if (std::ranges::none_of(entries, is_package)) {
    if (is_folder(folder / "data") && is_folder(folder / "source")) return contest_folders(folder / "data");
    if (own_name(folder) != "data" || std::ranges::any_of(entries, is_test_group)) return {};
  }
  std::erase_if(entries, [](const fs::path& entry) {
    return !is_package(entry) && std::ranges::none_of(list_folder(entry), is_plain_input);
  });
  return entries;
}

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

std::vector<fs::path> resolve(const std::string& typed) {
  for (const fs::path& folder : built_in_folders()) {
    if (folder.filename() == typed && !is_package(typed)) return {folder};
  }
  if (is_file(typed)) throw InputError(typed + ": a file, where a problem's name or folder is needed");
  if (is_folder(typed)) {
    std::vector<fs::path> contest = contest_folders(typed);
    return contest.empty() ? std::vector<fs::path>{typed} : contest;
  }
  if (!contains(typed, ",")) refuse_name(typed);
  std::vector<fs::path> folders;
  for (const std::string& part : split(typed, ',')) {
    if (!trim(part).empty()) std::ranges::move(resolve(std::string(trim(part))), std::back_inserter(folders));
  }
  if (folders.empty()) refuse_name(typed);
  return folders;
}

}  // namespace

std::vector<fs::path> built_in_folders() { return package_entries(data_folder() / "problems"); }

Problem load_problem(const fs::path& path) {
  Problem problem{.name = own_name(path), .folder = path.has_filename() ? path : path.parent_path()};
  refuse_escaping_links(problem.folder);
  if (is_package(problem.folder)) {
    load_package(problem);
  } else {
    load_plain(problem);
  }
  if (problem.title.empty()) problem.title = problem.name;
  if (!problem.tests.empty()) problem.checker_arguments = problem.tests.back().checker_arguments;
  load_workshop(problem);
  convert_windows_data(problem);
  return problem;
}

std::vector<Problem> find_problems(const std::string& typed) {
  std::vector<Problem> problems;
  std::set<std::string> names;
  for (const fs::path& folder : resolve(typed)) {
    problems.push_back(load_problem(folder));
    if (!names.insert(to_lower(problems.back().name)).second) {
      throw InputError(typed + ": two problems are named '" + problems.back().name + "'");
    }
  }
  return problems;
}

Problem find_problem(const std::string& typed) {
  const std::vector<fs::path> folders = resolve(typed);
  if (folders.size() > 1)
    throw InputError(typed + ": holds " + plural(folders.size(), "problem") + "; name one of them");
  return load_problem(folders.front());
}

}  // namespace gavel
