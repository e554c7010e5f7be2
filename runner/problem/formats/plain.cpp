#include "runner/problem/formats/plain.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/problem/formats/hydro.hpp"
#include "runner/problem/formats/package_files.hpp"

namespace gavel {
namespace {

std::optional<fs::path> checker_in(const fs::path& folder) {
  for (const char* name : {"checker.cpp", "checker.cc", "checker.c", "checker.py", "chk.cpp", "chk.cc", "spj.cpp"}) {
    if (is_file(folder / name)) return folder / name;
  }
  return std::nullopt;
}

}  // namespace

bool has_plain_settings(const fs::path& folder) {
  return is_file(folder / "generators/gavel.yaml") || checker_in(folder);
}

bool is_plain_input(const fs::path& file) { return to_lower(file.extension().native()) == ".in"; }

void load_plain(Problem& problem) {
  problem.limits.time = Seconds(1);
  problem.limits.memory = mib(256);
  problem.standards.needs_accepted_example = false;
  // Hydro's own exports keep the tests one level down.
  if (is_file(problem.folder / "testdata/config.yaml")) problem.folder /= "testdata";
  const bool listed = load_hydro_config(problem);
  if (const auto checker = checker_in(problem.folder); checker && problem.checkers.empty()) {
    problem.checkers = {{.path = *checker, .convention = Convention::either}};
    problem.notes.push_back(checker->string() + ": taken for the problem's checker");
  }
  if (listed) return;

  // By the name without its extension, whose letter case does not matter.
  std::map<std::string, std::map<std::string, fs::path>> files;
  for (const fs::path& file : list_files(problem.folder)) {
    fs::path relative = file.lexically_relative(problem.folder);
    if (std::ranges::find(relative, "__MACOSX") != relative.end()) continue;
    const std::string extension = to_lower(relative.extension().native());
    files[relative.replace_extension()][extension] = file;
  }
  for (auto& [name, by_extension] : files) {
    const auto answer = by_extension.find(by_extension.contains(".ans") ? ".ans" : ".out");
    if (by_extension.contains(".in")) {
      if (answer == by_extension.end()) {
        const std::string stem = by_extension[".in"].stem();
        throw InputError(by_extension[".in"].string() + ": no answer file (" + stem + ".ans or " + stem + ".out)");
      }
      problem.tests.push_back({.name = name,
                               .input = by_extension[".in"],
                               .answer = answer->second,
                               .checker_arguments = problem.checker_arguments,
                               .shared = to_lower(name).starts_with("sample")});
    } else if (by_extension.contains(".ans") || (answer != by_extension.end() && name != "a")) {
      problem.notes.push_back(answer->second.string() + ": skipped, as it has no .in file");
    }
  }
  std::ranges::sort(problem.tests, natural_less, &TestCase::name);
  make_pass_fail(problem);
}

}  // namespace gavel
