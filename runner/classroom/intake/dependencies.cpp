#include "runner/classroom/intake/dependencies.hpp"

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/classroom/intake/names.hpp"

namespace gavel {
namespace {

void add_starting_with(const std::multimap<std::string, const HandedFile*>& index, const std::string& start,
                       HandedFiles& found) {
  for (auto entry = index.lower_bound(start); entry != index.end() && entry->first.starts_with(start); ++entry)
    found.push_back(entry->second);
}

// The folder in which the rest of its program lies: its own, or the one that holds its "src".
fs::path project_of(const HandedFile& file) {
  fs::path project;
  for (const fs::path& folder : file.path.parent_path()) {
    if (is_project_folder(folder)) break;
    project /= folder;
  }
  return project;
}

// Those of that upload which hold a file with the name of one of these. Code says more than a README does.
std::set<fs::path> folders_with_namesakes(const std::vector<HandedFile*>& bare, std::uint64_t upload,
                                          const std::vector<HandedFile>& files) {
  std::set<fs::path> of_code;
  std::set<fs::path> of_data;
  for (const HandedFile& file : files) {
    if (file.upload != upload || std::ranges::count(bare, file.path.filename(), &HandedFile::path) == 0) continue;
    (file.node->kind == Node::Kind::other ? of_data : of_code).insert(file.path.parent_path());
  }
  return of_code.empty() && of_data.size() == 1 ? of_data : of_code;
}

}  // namespace

std::string place_later_uploads(std::vector<HandedFile>& files) {
  std::set<std::uint64_t> archives;
  for (const HandedFile& file : files) {
    if (file.upload > 0 && file.path.has_parent_path()) archives.insert(file.upload);
  }
  std::map<std::uint64_t, std::vector<HandedFile*>> after;  // by the last archive before them
  for (HandedFile& file : files) {
    const auto next = archives.lower_bound(file.upload);
    if (next != archives.begin() && !archives.contains(file.upload)) after[*std::prev(next)].push_back(&file);
  }
  for (const auto& [archive, bare] : after) {
    const std::set<fs::path> folders = folders_with_namesakes(bare, archive, files);
    if (folders.size() > 1 && archive == *archives.rbegin()) {
      return "ambiguous: nothing tells whether " + bare.back()->path.native() + ", which came later, belongs in " +
             join({folders.begin(), folders.end()}, " or ");
    }
    for (HandedFile* file : bare) file->path = folders.size() == 1 ? *folders.begin() / file->path : file->path;
  }
  return {};
}

void add_files(const Node& node, const HandedFile& as, std::vector<HandedFile>& files) {
  HandedFile file = as;
  file.node = &node;
  if (!node.is_folder()) files.push_back(file);
  for (const Node& child : node.children) {
    file.path = as.path / child.name;
    add_files(child, file, files);
  }
}

void number_attempts(std::vector<HandedFile>& files) {
  std::multimap<std::pair<std::optional<std::time_t>, std::uint64_t>, HandedFile*> in_order;
  for (HandedFile& file : files) in_order.emplace(std::pair(file.handed_in, file.upload), &file);
  const HandedFile* last = nullptr;
  std::set<fs::path> names;
  for (const auto& [moment, file] : in_order) {
    if (last != nullptr) {
      const bool is_repeated = file->upload != last->upload && names.contains(file->path);
      const bool starts = is_repeated || file->handed_in != last->handed_in || file->late != last->late;
      file->attempt = last->attempt + (starts ? 1 : 0);
      if (starts) names.clear();
    }
    names.insert(file->path);
    last = file;
  }
}

bool is_project_folder(const std::string& name) {
  static const std::set<std::string> names{"src",  "source", "sources", "include", "code",    "lib",  "java",
                                           "test", "tests",  "tools",   "utils",   "scripts", "build"};
  return names.contains(to_lower(name));
}

bool is_unit_test(const HandedFile& file) {
  const std::set<std::string>& imports = file.node->outline.imports;
  return is_test_name(file.path.stem().native()) || imports.contains("unittest") || imports.contains("pytest");
}

Mentions::Mentions(const std::vector<HandedFile>& files) {
  for (const HandedFile& file : files) {
    by_name_.emplace(included_name(file.path) + "/" + file.path.native(), &file);
    if (!file.is_source()) continue;
    by_name_.emplace(file.path.stem().native() + "/" + file.path.native(), &file);
    by_path_.emplace(file.path, &file);
  }
}

HandedFiles Mentions::named_by(const HandedFile& user) const {
  const Outline& outline = user.node->outline;
  const std::string project = project_of(user) / "";
  HandedFiles found;
  for (const std::string& name : outline.imports) {
    add_starting_with(by_name_, name + "/" + project, found);
    // A package, or a folder for Python's search path, may lie beside the project.
    for (const fs::path& above : std::set{user.path.parent_path(), project_of(user), project_of(user).parent_path()}) {
      if (!is_within(user.path, above / name)) add_starting_with(by_path_, above / name / "", found);
    }
  }
  std::erase_if(found, [&](const HandedFile* file) { return file->node->language != user.node->language; });
  for (const std::string& name : outline.includes)
    add_starting_with(by_name_, included_name(name) + "/" + project, found);
  std::erase_if(found,
                [&](const HandedFile* file) { return file->path == user.path || file->handed_in < user.handed_in; });
  return found;
}

HandedFiles Mentions::reached_from(const HandedFile& start) const {
  HandedFiles reached{&start};
  std::set<const HandedFile*> seen{&start};
  // It grows while it is walked.
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const HandedFile* file : named_by(*reached[next])) {
      if (seen.insert(file).second && file->path != start.path) reached.push_back(file);
    }
  }
  return reached;
}

}  // namespace gavel
