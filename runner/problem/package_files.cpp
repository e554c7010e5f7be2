#include "runner/problem/package_files.hpp"

#include <algorithm>
#include <set>

#include "runner/base/error.hpp"

namespace gavel {

void refuse_escaping_links(const fs::path& folder) {
  const fs::path root = fs::canonical(folder);
  for (auto entry = fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied);
       entry != fs::end(entry); ++entry) {
    if (entry->path().filename() == ".git") entry.disable_recursion_pending();
    if (!entry->is_symlink()) continue;
    std::error_code broken;
    const fs::path target = fs::canonical(entry->path(), broken);
    if (!broken && !is_within(target, root)) {
      throw InputError(entry->path().string() + ": a link to " + target.string() + ", which is outside the problem");
    }
  }
}

fs::path path_in_package(const Problem& problem, const Yaml& value) {
  fs::path path = (problem.folder / value.text()).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  std::error_code missing;
  const fs::path real = fs::canonical(path, missing);
  if (missing) value.fail(value.text() + " does not exist");
  if (!is_within(real, fs::canonical(problem.folder))) value.fail(value.text() + " is outside the problem's folder");
  return path;
}

bool is_ignored_name(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name.starts_with('-') || name == "__MACOSX" || name == "__pycache__";
}

std::vector<fs::path> package_entries(const fs::path& folder) {
  if (!is_folder(folder)) return {};
  std::vector<fs::path> entries = list_folder(folder);
  std::erase_if(entries, is_ignored_name);
  std::ranges::sort(entries);
  return entries;
}

std::vector<ProgramSpec> programs_in(const fs::path& folder, Problem& problem) {
  static const std::set<std::string> not_programs{".md", ".txt", ".yaml", ".h", ".hpp", ".pdf"};
  std::vector<ProgramSpec> programs;
  for (const fs::path& entry : package_entries(folder)) {
    const std::string extension = entry.extension();
    if (extension == ".ctd" || extension == ".viva") {
      problem.notes.push_back(entry.string() + ": skipped, as gavel does not run " + extension + " validators");
    } else if (is_folder(entry) || (!not_programs.contains(extension) && !extension.empty())) {
      programs.push_back({.path = entry});
    }
  }
  return programs;
}

}  // namespace gavel
