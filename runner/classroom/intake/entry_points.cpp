#include "runner/classroom/intake/entry_points.hpp"

#include <algorithm>

namespace gavel {
namespace {

using Sources = std::map<const HandedFile*, Candidate>;

// main.cpp is for the problem after which its pusher.cpp is named.
void name_after_parts(Sources& sources, const Mentions& mentions) {
  std::map<fs::path, std::set<std::string>> by_folder;
  for (const auto& [file, source] : sources) {
    if (!file->can_start() && source.file.is_just_problem())
      by_folder[file->path.parent_path()].insert(source.problems[0]);
  }
  for (auto& [file, source] : sources) {
    if (!source.problems.empty() || !file->can_start()) continue;
    std::set<std::string> named;
    for (const HandedFile* part : mentions.named_by(*file)) {
      if (part->is_source() && sources.at(part).file.is_just_problem()) named.insert(sources.at(part).problems[0]);
    }
    if (named.empty()) named = by_folder[file->path.parent_path()];
    source.problems = {named.begin(), named.end()};
  }
}

// What one problem's program names may still be the program for another.
std::set<const HandedFile*> modules_among(const Sources& sources, const std::vector<HandedFile>& files,
                                          const Mentions& mentions) {
  std::set<const HandedFile*> modules;
  for (const HandedFile& user : files) {
    for (const HandedFile* named : mentions.named_by(user)) {
      if (!named->is_source()) continue;
      const Candidate& source = sources.at(named);
      const bool is_test = user.is_source() && is_unit_test(user) && !sources.at(&user).file.is_anonymous();
      if (is_test && named->can_start() && !is_unit_test(*named)) {
        modules.insert(&user);
      } else if (named->can_start() && (!user.can_start() || is_c_family(source.language))) {
        continue;
      } else if (!user.is_source() || source.problems.empty() || source.problems == sources.at(&user).problems) {
        modules.insert(named);
      }
    }
  }
  return modules;
}

// A file without a main function still counts if it is all that there is for its problem, or another attempt.
void drop_parts(std::vector<Candidate>& entries) {
  std::set<const Language*> started;  // null stands for C and C++ together
  std::set<std::vector<std::string>> problems;
  std::set<std::tuple<std::vector<std::string>, std::string, bool>> names;
  const auto family = [](const Candidate& one) { return is_c_family(one.language) ? nullptr : one.language; };
  const auto name = [](const Candidate& one) {
    return std::tuple(one.file.problems, one.file.rest, one.file.says_main);
  };
  for (const Candidate& one : entries) {
    if (!one.start->can_start()) continue;
    started.insert(family(one));
    problems.insert(one.problems);
    names.insert(name(one));
  }
  std::erase_if(entries, [&](const Candidate& one) {
    if (one.start->can_start() || !started.contains(family(one))) return false;
    if (one.file.is_anonymous() && names.contains(name(one))) return false;
    return one.problems.empty() || problems.contains(one.problems);
  });
}

}  // namespace

std::vector<Candidate> find_entries(const std::vector<HandedFile>& files, const std::vector<ProblemName>& problems) {
  const Mentions mentions(files);
  Sources sources;
  for (const HandedFile& file : files) {
    if (file.is_source()) sources.emplace(&file, describe(file, problems));
  }
  name_after_parts(sources, mentions);
  const std::set<const HandedFile*> modules = modules_among(sources, files, mentions);
  // Files may name each other in a ring.
  const bool has_start = std::ranges::any_of(
      sources, [&](const auto& source) { return source.first->can_start() && !modules.contains(source.first); });
  std::vector<Candidate> entries;
  for (auto& [file, source] : sources) {
    if (!has_start || !modules.contains(file)) entries.push_back(std::move(source));
  }
  drop_parts(entries);
  return entries;
}

}  // namespace gavel
