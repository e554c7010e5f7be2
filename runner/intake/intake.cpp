#include "runner/intake/intake.hpp"

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

// The longest problem name in the last part of the path that holds one.
std::string problem_named_by(const fs::path& relative, const std::vector<std::string>& problems) {
  if (problems.size() == 1) return problems.front();
  std::string found;
  for (const fs::path& part : relative) {
    std::string longest;
    for (const std::string& problem : problems) {
      if (problem.size() > longest.size() && contains(to_lower(part.stem().native()), to_lower(problem)))
        longest = problem;
    }
    if (!longest.empty()) found = longest;
  }
  return found;
}

}  // namespace

Intake collect_submissions(const std::vector<fs::path>& paths, const std::vector<std::string>& problems,
                           const Languages& languages) {
  Intake intake;
  for (const fs::path& path : paths) {
    if (!is_folder(path)) open_file(path);
    for (const fs::path& file : is_folder(path) ? list_files(path) : std::vector{path}) {
      const fs::path relative = file == path ? file.filename() : file.lexically_relative(path);
      const std::string problem = problem_named_by(relative, problems);
      if (languages.of_file(file) == nullptr) {
        intake.unmatched.push_back({file, "not a source file in a known language"});
      } else if (problem.empty()) {
        intake.unmatched.push_back({file, "its name matches no problem"});
      } else {
        const fs::path contestant = relative.has_parent_path() ? *relative.begin() : relative.stem();
        intake.submissions.push_back({.contestant = contestant, .problem = problem, .path = file, .location = file});
      }
    }
  }
  if (intake.submissions.empty()) {
    throw InputError(intake.unmatched.empty() ? paths.front().string() + ": holds no files"
                                              : intake.unmatched[0].path + ": " + intake.unmatched[0].reason);
  }
  return intake;
}

}  // namespace gavel
