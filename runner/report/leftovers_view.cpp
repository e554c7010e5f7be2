#include "runner/report/leftovers_view.hpp"

#include <algorithm>

#include "runner/report/comments.hpp"
#include "runner/report/entry_view.hpp"

namespace gavel {
namespace {

using Contestants = std::vector<const Standing*>;

// The length of the folder that holds all of a contestant's files. An export names it with its own numbers and tags.
std::size_t home_length(const Standing& standing) {
  std::string_view home = standing.unmatched.front()->path;
  const auto narrow_to = [&](std::string_view path) {
    home = home.substr(0, std::ranges::mismatch(home, path).in1 - home.begin());
  };
  for (const Unmatched* file : standing.unmatched) narrow_to(file->path);
  for (const Entry& entry : standing.entries) {
    for (const SubmissionResult* result : entry.submissions) narrow_to(result->submission.path);
  }
  return home.rfind('/') + 1;
}

View file_view(const Unmatched& file, std::size_t home, const Results& results) {
  const std::string path = without_own_folders(file.path, results);
  const std::string name = file.path.substr(home < file.path.size() ? home : 0);
  return View().set("file", name.size() < path.size() ? name : path).set("path", path).set("why", file.reason);
}

void add_missing(View& view, const Results& results, const Contestants& people) {
  std::size_t total = 0;
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    View problem;
    std::size_t count = 0;
    for (const Standing* standing : people) {
      const Entry& entry = standing->entries[index];
      if (entry.counted() != nullptr) continue;
      const std::string why = entry.missing != nullptr ? entry.missing->reason : "";
      View person = person_view(*standing);
      person.set("anchor", entry_anchor(*standing, results.problems[index])).set("why", why);
      problem.add(why.empty() ? "absent" : "explained", std::move(person));
      ++count;
    }
    if (count > 0) view.add("missing", problem.set("problem", results.problems[index].title).count("count", count));
    total += count;
  }
  view.set("missing_count", total > 0 ? std::to_string(total) : "");
}

}  // namespace

void add_ungraded_files(View& view, const Standing& standing, const Results& results) {
  if (standing.unmatched.empty()) return;
  const std::size_t home = home_length(standing);
  for (const Unmatched* file : standing.unmatched) view.add("files", file_view(*file, home, results));
}

void add_leftovers(View& view, const Results& results, const std::vector<Standing>& standings) {
  Contestants people(standings.size());
  std::ranges::transform(standings, people.begin(), [](const Standing& standing) { return &standing; });
  std::ranges::sort(people, [](const Standing* a, const Standing* b) { return by_name(*a, *b); });
  add_missing(view, results, people);

  for (const Standing* standing : people) {
    if (standing->unmatched.empty()) continue;
    View owner = person_view(*standing);
    add_ungraded_files(owner, *standing, results);
    view.add("owners", std::move(owner));
  }
  View nobody;
  for (const Unmatched& file : results.unmatched) {
    if (file.contestant.empty()) nobody.add("files", file_view(file, 0, results));
  }
  if (!nobody.lists.empty()) view.add("owners", std::move(nobody));
  view.set("ungraded_count", results.unmatched.empty() ? "" : std::to_string(results.unmatched.size()));
}

}  // namespace gavel
