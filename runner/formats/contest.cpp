#include "runner/formats/contest.hpp"

#include <algorithm>

#include "runner/base/archive.hpp"
#include "runner/base/log.hpp"
#include "runner/formats/cms/cms.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/hydro.hpp"
#include "runner/formats/loaders.hpp"
#include "runner/formats/plain/plain.hpp"
#include "runner/formats/plain/plain_parts.hpp"
#include "runner/formats/suite/suite.hpp"

namespace gavel {
namespace {

// How far below the named folder problems are looked for, in folders and in archives within archives.
constexpr int kDeepest = 4;
constexpr std::size_t kMostNestedArchives = 2;

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries = list_folder(folder);
  std::erase_if(entries, is_ignored_name);
  return entries;
}

Place unpack(const fs::path& archive, Place place) {
  const auto storage = place.storage.emplace_back(std::make_shared<TempFolder>());
  place.name = archive_stem(archive);
  if (archive.extension() == ".kpp") place.name = archive.stem();
  place.folder = storage->path();
  extract_archive(archive, place.folder, {.keep_links = true});
  // People pack a problem's folder as often as its contents.
  if (const auto entries = entries_of(place.folder);
      entries.size() == 1 && is_folder(entries[0]) && !is_package(place.folder)) {
    place.folder = entries[0];
    place.origin /= entries[0].filename();
    if (!names_test_group(entries[0].filename())) place.name = entries[0].filename();
  }
  return place;
}

std::vector<Place> cms_tasks_in(const Place& place, const std::string& format) {
  std::vector<Place> tasks;
  if (!format.empty() && format != "cms") return tasks;
  for (const fs::path& task : cms_contest_tasks(place.folder))
    tasks.push_back({task, task.filename(), place.origin / task.filename(), place.storage});
  return tasks;
}

// The problems in or beneath the place; none if it holds no tests.
std::vector<Place> search(const Place& place, const std::string& format, int depth) {
  if (const Loader* loader = loader_of_contest(place.folder, format)) {
    std::vector<Place> parts;
    for (const std::string& name : loader->parts(place.folder))
      parts.push_back({place.folder, name, place.origin, place.storage});
    return parts;
  }
  if (is_package(place.folder) || is_whole_hydro_problem(place.folder)) return {place};
  if (std::vector<Place> tasks = cms_tasks_in(place, format); !tasks.empty()) return tasks;
  const std::vector<fs::path> entries = entries_of(place.folder);
  if (has_plain_settings(place.folder) || is_suite(place.folder)) return {place};
  const bool has_inputs = has_own_tests(place.folder);
  if (has_inputs && std::ranges::none_of(entries, is_package)) return {place};
  if (depth == kDeepest) return {};

  std::vector<Place> found;
  bool has_groups = false;
  bool has_packages = false;
  for (const fs::path& entry : entries) {
    Place inner{entry, entry.filename(), place.origin / entry.filename(), place.storage};
    if (is_problem_archive(entry) && place.storage.size() < kMostNestedArchives &&
        !is_folder(place.folder / archive_stem(entry))) {
      inner = unpack(entry, inner);
    } else if (!is_folder(entry)) {
      continue;
    }
    // NOIP keeps the contestants' folders, which may hold inputs of their own, beside the problems.
    if (inner.name == "source" && is_folder(place.folder / "data")) continue;
    for (Place& problem : search(inner, format, depth + 1)) {
      has_packages |= is_package(problem.folder) || problem.storage.size() > place.storage.size();
      has_groups |= problem.folder == entry && names_test_group(inner.name);
      found.push_back(std::move(problem));
    }
  }
  // What may be a checker is not lost for lying above its tests.
  const bool is_one = has_groups || (found.size() == 1 && has_possible_judge(place.folder));
  return !has_packages && is_one ? std::vector{place} : found;
}

std::vector<Place> split_shared_folders(const std::vector<Place>& places, const std::string& format) {
  std::vector<Place> split;
  for (const Place& place : places) {
    const bool is_plain = format.empty() ? loader_for(place.folder).name == "plain" : format == "plain";
    const std::vector<std::string> parts = is_plain ? problems_sharing(place.folder) : std::vector<std::string>();
    if (parts.empty()) split.push_back(place);
    for (const std::string& part : parts) split.push_back({place.folder, part, place.origin, place.storage, part});
  }
  return split;
}

}  // namespace

bool is_problem_archive(const fs::path& file) {
  return is_file(file) && (is_archive_name(file) || file.extension() == ".kpp");
}

std::vector<Place> find_places(const fs::path& path, const std::string& format) {
  const bool whole = path.filename() == "." && path.has_parent_path();
  const fs::path plain = path.has_filename() && !whole ? path : path.parent_path();
  Place top{.folder = plain, .name = own_name(path), .origin = plain};
  if (is_file(path)) top = unpack(path, top);
  std::vector<Place> places = whole ? std::vector<Place>() : split_shared_folders(search(top, format, 0), format);
  if (places.empty()) return {top};
  if (places.size() > 1) {
    std::vector<std::string> names;
    names.reserve(places.size());
    for (const Place& place : places) names.push_back(place.name);
    const bool guessed = is_folder(path) && (places[0].folder != top.folder || !places[0].part.empty()) &&
                         std::ranges::none_of(places, is_package, &Place::folder);
    log_note(path.string() + ": read as " + plural(places.size(), "problem") + ": " + join(names, ", ") +
             (guessed ? ". If it is one problem, name it as " + (plain / ".").string() : ""));
  } else if (places[0].folder != top.folder) {
    log_note(path.string() + ": read as the problem " + places[0].name);
  } else if (!is_package(top.folder) && !is_whole_hydro_problem(top.folder) && places[0].name == top.name &&
             !has_own_tests(top.folder) && !is_suite(top.folder)) {
    log_note(path.string() + ": read as one problem. If its subfolders are problems, list them with commas");
  }
  return places;
}

}  // namespace gavel
