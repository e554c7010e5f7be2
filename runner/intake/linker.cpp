#include "runner/intake/linker.hpp"

#include <algorithm>

#include "runner/base/text.hpp"

namespace gavel {
namespace {

using Files = Linker::Files;

// In the order of paths, the files that are nearest to one stand on either side of it.
constexpr std::ptrdiff_t kNeighbours = 32;

Files neighbours(const std::map<std::string, Files>& index, const std::string& key, const HandedFile& user) {
  const auto found = index.find(key);
  if (found == index.end()) return {};
  const Files& all = found->second;
  const auto place = std::ranges::lower_bound(all, user.path, {}, &HandedFile::path);
  return {place - std::min(kNeighbours, place - all.begin()), place + std::min(kNeighbours, all.end() - place)};
}

// The best stand-in for a name that `user` mentions: of its own attempt, nearer in the tree, or else uploaded later.
// Of "stack.c" and "stack_old.c", the shorter is meant.
const HandedFile* nearest(const HandedFile& user, const Files& files) {
  const auto closeness = [&](const HandedFile* file) {
    const auto ends = std::mismatch(file->path.begin(), file->path.end(), user.path.begin(), user.path.end());
    return std::tuple(file->handed_in == user.handed_in, std::distance(file->path.begin(), ends.first),
                      -std::distance(ends.first, file->path.end()), file->upload, -std::ssize(file->path.native()));
  };
  return files.empty() ? nullptr : *std::ranges::max_element(files, {}, closeness);
}

// A folder is named by its own file.
fs::path module_of(const HandedFile& file) {
  const bool stands_for_folder = file.path.stem() == "__init__" || file.path.stem() == "mod";
  return stands_for_folder ? file.path.parent_path() : fs::path(file.path).replace_extension();
}

// A Java class may have a main function of its own. A name in lower case is more likely a variable's.
std::set<std::string> callable_names(const HandedFile& file) {
  const Outline& outline = file.node->outline;
  const std::string stem = file.path.stem();
  if (!outline.can_start) return outline.defines;
  return outline.defines.contains(stem) && to_lower(stem) != stem ? std::set{stem} : std::set<std::string>();
}

}  // namespace

fs::path beside(const HandedFile& file, const std::string& name) {
  return (file.path.parent_path() / name).lexically_normal();
}

std::string included_name(const fs::path& path) {
  std::string stem = path.stem();
  const std::size_t bracket = stem.find_last_not_of("0123456789", stem.size() - 2);
  if (stem.ends_with(')') && bracket != stem.npos && bracket > 0 && stem[bracket] == '(') stem.resize(bracket);
  return to_lower(std::string(trim(stem)) + path.extension().native());
}

Linker::Linker(const std::vector<HandedFile>& files, bool with_sources, const Scanner& scanner) : scanner_(scanner) {
  Files usable;
  for (const HandedFile& file : files) {
    if (file.is_source() ? with_sources : file.node->kind == Node::Kind::header || file.node->may_be_included)
      usable.push_back(&file);
  }
  std::ranges::stable_sort(usable, {}, &HandedFile::path);
  for (const HandedFile* file : usable) {
    by_path_[file->path].push_back(file);
    if (!file->node->may_be_included) by_name_[included_name(file->path)].push_back(file);
    if (!file->is_source()) continue;
    by_module_[module_of(*file).filename()].push_back(file);
    for (const std::string& name : callable_names(*file)) by_definition_[name].push_back(file);
  }
}

Files Linker::used_by(const HandedFile& file) {
  return links({file, *file.node->language, file.node->outline.can_start}, file);
}

Files Linker::helpers_of(const HandedFile& start, const Language& language, bool runs) {
  Files members{&start};
  std::set<fs::path> paths{start.path};
  // It grows while it is walked.
  for (std::size_t next = 0; next < members.size(); ++next) {
    for (const HandedFile* file : links({start, language, runs}, *members[next])) {
      if (paths.insert(file->path).second) members.push_back(file);
    }
  }
  return {members.begin() + 1, members.end()};
}

Files Linker::links(const Origin& origin, const HandedFile& user) {
  Files found;
  for (const std::string& name : user.node->outline.includes) {
    const HandedFile* file = find(user, beside(user, name));
    found.push_back(file != nullptr ? file : at_path(user, beside(origin.start, name)));
  }
  for (const std::string& name : user.node->outline.searched)
    found.push_back(at_path(user, beside(origin.start, name)));
  add_imported(origin, user, found);
  if (origin.runs) add_called(origin, user, found);
  std::erase(found, nullptr);
  return found;
}

const HandedFile* Linker::at_path(const HandedFile& user, const fs::path& path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? nullptr : nearest(user, found->second);
}

// At that path, or else the nearest of its name in any letter case, as an IDE on Windows would have found it.
const HandedFile* Linker::find(const HandedFile& user, const fs::path& path) const {
  const HandedFile* exact = at_path(user, path);
  return exact != nullptr ? exact : nearest(user, neighbours(by_name_, included_name(path), user));
}

void Linker::add_imported(const Origin& origin, const HandedFile& user, Files& found) const {
  const std::set<std::string>& imports = user.node->outline.imports;
  for (const std::string& name : imports) {
    for (const HandedFile* file : neighbours(by_module_, name, user)) {
      // A module is named by its path from the program or from its user.
      const auto is_named_from = [&](const HandedFile& from) {
        const fs::path relative = module_of(*file).lexically_relative(from.path.parent_path());
        return std::all_of(relative.begin(), relative.end(), [&](const auto& part) { return imports.contains(part); });
      };
      if (origin.language.counts_as(file->node->language->id) && (is_named_from(origin.start) || is_named_from(user)))
        found.push_back(at_path(user, file->path));
    }
  }
}

// The files that implement a header, or define something that `user` needs. Each name needs only one.
void Linker::add_called(const Origin& origin, const HandedFile& user, Files& found) {
  if (by_definition_.empty() && user.node->kind != Node::Kind::header) return;
  const auto add_nearest = [&](Files files, bool may_start) {
    std::erase_if(files, [&](const HandedFile* file) {
      return file->path == user.path || file->node->language != &origin.language ||
             (file->node->outline.can_start && !may_start);
    });
    found.push_back(nearest(user, files));
    return found.back() != nullptr;
  };
  if (user.node->kind == Node::Kind::header) {
    const Files namesakes = neighbours(by_module_, user.path.stem(), user);
    // A Makefile can join C to C++.
    const auto is_other_c = [](auto* file) {
      return is_c_family(file->node->language) && !file->node->outline.can_start;
    };
    const auto other = std::ranges::find_if(namesakes, is_other_c);
    if (!add_nearest(namesakes, false) && other != namesakes.end()) found.push_back(*other);
  }
  const auto [needs, is_new] = needs_.try_emplace(&user);
  if (is_new) needs->second = outside_names(scanner_.code_of(*user.node), user.node->language);
  for (const std::string& name : needs->second) {
    const auto defines_it = [&](auto* file) {
      return file != nullptr && file->is_source() && file->node->outline.defines.contains(name);
    };
    if (by_definition_.contains(name) && std::ranges::none_of(found, defines_it))
      add_nearest(neighbours(by_definition_, name, user), true);
  }
}

}  // namespace gavel
