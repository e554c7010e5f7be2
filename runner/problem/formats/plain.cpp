#include "runner/problem/formats/plain.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/problem/formats/package_files.hpp"
#include "runner/problem/formats/pairing.hpp"
#include "runner/problem/formats/plain_extras.hpp"
#include "runner/problem/formats/testlib_header.hpp"
#include "runner/problem/plan.hpp"

namespace gavel {
namespace {

std::optional<fs::path> checker_in(const fs::path& folder) {
  for (const std::string stem : {"checker", "chk", "spj", "check"}) {
    for (const std::string extension : {".cpp", ".cc", ".c", ".py"}) {
      fs::path file = folder / (stem + extension);
      // People give their own scripts the last of these names.
      if (is_file(file) && (stem != "check" || includes_testlib(file))) return file;
    }
  }
  return std::nullopt;
}

bool looks_like_a_judge_program(const fs::path& file) {
  static const Arguments kExtensions = split_words(".c .cc .cpp .cxx .py .java .pas .go .rs .js .sh .exe");
  const std::string stem = to_lower(file.stem().native());
  const bool is_program = file.has_extension()
                              ? std::ranges::count(kExtensions, to_lower(file.extension().native())) > 0
                              : is_executable(file);
  const auto in_name = [&](const char* word) { return contains(stem, word); };
  return is_file(file) && is_program &&
         std::ranges::any_of(std::array{"check", "chk", "spj", "grader", "judge", "interact", "scorer", "compar"},
                             in_name);
}

bool is_dot_in(const fs::path& file) { return to_lower(file.extension().native()) == ".in"; }

}  // namespace

bool has_plain_settings(const fs::path& folder) {
  return is_file(folder / "generators/gavel.yaml") || checker_in(folder);
}

bool has_own_tests(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::path& entry : package_entries(folder)) {
    if (is_folder(entry) ? entry.extension() == ".files" || entry.extension() == ".expected"
                         : entry.extension() == ".args") {
      return true;
    }
    if (!is_folder(entry)) {
      if (is_dot_in(entry)) return true;
      files.push_back(entry.filename());
    } else if (names_inputs_or_answers(entry.filename())) {
      for (const fs::path& inner : package_entries(entry)) files.push_back(entry.filename() / inner.filename());
    }
  }
  // One input.txt with its output.txt may be what a program left behind.
  const auto is_numbered = [](const FilePair& pair) { return pair.name != "test"; };
  return std::ranges::any_of(pair_files(files).pairs, is_numbered);
}

void set_plain_defaults(Problem& problem) {
  problem.limits.time = Seconds(1);
  problem.limits.memory = mib(256);
  problem.standards.needs_accepted_example = false;
}

void find_plain_checker(Problem& problem) {
  if (const auto checker = checker_in(problem.folder); checker && uses_default_comparison(problem)) {
    problem.checkers = {{.path = *checker, .convention = Convention::either}};
    problem.checker_arguments.clear();
    problem.notes.push_back(checker->string() + ": taken for the problem's checker");
  }
  if (!uses_default_comparison(problem) || is_file(problem.folder / "generators/gavel.yaml")) return;
  for (const fs::path& entry : package_entries(problem.folder)) {
    if (!looks_like_a_judge_program(entry)) continue;
    problem.notes.push_back(entry.string() +
                            ": looks like a checker or grader, but is not used; --checker takes a checker");
  }
}

void find_plain_tests(Problem& problem) {
  std::vector<fs::path> files;
  std::vector<fs::path> extras;
  const bool has_plan = is_file(problem.folder / kPlanFile);
  for (const fs::path& file : list_files(problem.folder)) {
    fs::path relative = file.lexically_relative(problem.folder);
    // The inputs that a plan copies are kept beside it.
    if (has_plan && *relative.begin() == "generators") continue;
    if (std::ranges::find(relative, "__MACOSX") != relative.end()) continue;
    (is_plain_extra(relative) ? extras : files).push_back(std::move(relative));
  }
  const Pairing pairing = pair_files(files);
  // Beside X.in files, other names are more likely to be leftovers.
  const bool has_dot_in = std::ranges::any_of(files, is_dot_in);
  for (const fs::path& input : pairing.lone_inputs) {
    const std::string stem = input.stem();
    const std::string place = problem.folder / input;
    if (is_dot_in(input) && expects_files(place)) continue;
    if (is_dot_in(input)) throw InputError(place + ": no answer file (" + stem + ".ans or " + stem + ".out)");
    problem.notes.push_back(place + ": skipped, as it has no answer file");
  }
  for (const FilePair& pair : pairing.pairs) {
    if (has_dot_in && !is_dot_in(pair.input)) {
      problem.notes.push_back((problem.folder / pair.input).string() + ": skipped, as the other inputs end in .in");
      continue;
    }
    problem.tests.push_back({.name = pair.name,
                             .input = problem.folder / pair.input,
                             .answer = problem.folder / pair.answer,
                             .checker_arguments = problem.checker_arguments,
                             .shared = to_lower(pair.name).starts_with("sample")});
  }
  const std::vector<fs::path> taken = find_test_extras(problem, extras);
  for (const fs::path& answer : pairing.lone_answers) {
    if (std::ranges::count(taken, answer) > 0) continue;
    problem.notes.push_back((problem.folder / answer).string() + ": skipped, as it has no " +
                            (has_dot_in ? ".in" : "input") + " file");
  }
}

void load_plain(Problem& problem) {
  for (const fs::path& file : {problem.folder / "config.yaml", problem.folder / "config.yml"}) {
    if (is_file(file) && fs::file_size(file) == 0)
      problem.notes.push_back(file.string() + ": empty, so no rule of Hydro's or Luogu's is applied");
  }
  set_plain_defaults(problem);
  find_plain_checker(problem);
  find_plain_tests(problem);
  find_plain_harness(problem);
  for (const fs::path& file : package_entries(problem.folder)) {
    if (file.extension() == ".cdf" && !is_folder(problem.folder / "data"))
      problem.notes.push_back(file.string() + ": not read, as a LemonLime contest needs the folder data/ beside it");
  }
  make_pass_fail(problem);
}

}  // namespace gavel
