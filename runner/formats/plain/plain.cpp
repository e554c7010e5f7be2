#include "runner/formats/plain/plain.hpp"

#include <algorithm>

#include <set>
#include "runner/base/error.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/plain/pairing.hpp"
#include "runner/formats/plain/plain_extras.hpp"
#include "runner/formats/plan.hpp"

namespace gavel {
namespace {

bool is_dot_in(const fs::path& file) { return to_lower(file.extension().native()) == ".in"; }

// A test whose answer is missing gets the path where that belongs.
// Beside X.in files, inputs that are `out_of_place` are skipped.
void find_plain_inputs(Problem& problem, const std::function<bool(const fs::path&)>& out_of_place) {
  std::vector<fs::path> files;
  std::vector<fs::path> extras;
  const bool has_plan = is_file(problem.info.folder / kPlanFile);
  for (const fs::path& file : list_files(problem.info.folder)) {
    fs::path relative = file.lexically_relative(problem.info.folder);
    // The inputs that a plan copies are kept beside it.
    if (has_plan && *relative.begin() == "generators") continue;
    if (std::ranges::find(relative, "__MACOSX") != relative.end()) continue;
    (is_plain_extra(relative) ? extras : files).push_back(std::move(relative));
  }
  const Pairing pairing = pair_files(files);
  std::set<std::string> names;
  const auto add_test = [&](const FilePair& pair) {
    const bool is_taken = !names.insert(pair.name).second;
    problem.task.tests.push_back({.name = is_taken ? pair.input.string() : pair.name,
                                  .input = problem.info.folder / pair.input,
                                  .answer = problem.info.folder / pair.answer,
                                  .checker_arguments = problem.task.checking.arguments,
                                  .shared = to_lower(pair.name).starts_with("sample")});
  };
  const bool has_dot_in = std::ranges::any_of(files, is_dot_in);
  for (const FilePair& pair : pairing.pairs) {
    if (has_dot_in && out_of_place(pair.input)) {
      problem.info.notes.push_back((problem.info.folder / pair.input).string() +
                                   ": skipped, as the other inputs end in .in");
    } else {
      add_test(pair);
    }
  }
  for (const fs::path& input : pairing.lone_inputs) {
    const fs::path place = problem.info.folder / input;
    if (is_dot_in(input) && expects_files(place)) continue;
    if (is_dot_in(input) || (pairing.pairs.empty() && !has_dot_in && !may_be_left_behind(input))) {
      add_test({fs::path(input).replace_extension(), input, fs::path(input).replace_extension(".ans")});
    } else {
      problem.info.notes.push_back(place.string() + ": skipped, as it has no answer file");
    }
  }
  const std::vector<fs::path> taken = find_test_extras(problem, extras);
  for (const fs::path& answer : pairing.lone_answers) {
    if (std::ranges::count(taken, answer) > 0) continue;
    problem.info.notes.push_back((problem.info.folder / answer).string() + ": skipped, as it has no " +
                                 (has_dot_in ? ".in" : "input") + " file");
  }
}

}  // namespace

bool may_be_left_behind(const fs::path& input) {
  return !is_dot_in(input) && std::ranges::none_of(input.filename().native(), is_digit) &&
         !names_inputs_or_answers(input.parent_path().filename());
}

bool has_plain_settings(const fs::path& folder) {
  return is_file(folder / "generators/gavel.yaml") || !usual_judges_in(folder).empty();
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
  problem.task.limits.time = Seconds(1);
  problem.task.limits.memory = mib(256);
  problem.authoring.standards.needs_accepted_example = false;
}

void require_answers(const Problem& problem) {
  for (const TestCase& test : problem.task.tests) {
    if (is_file(test.answer)) continue;
    // The input may be a converted copy by now.
    const fs::path& place = test.input.parent_path() == test.answer.parent_path() ? test.input : test.answer;
    const std::string stem = test.answer.stem();
    throw InputError(replace_all(place.native(), problem.info.folder.native(), problem.info.origin.native()) +
                     ": no answer file (" + stem + ".ans or " + stem + ".out)");
  }
}

void give_empty_answers(Problem& problem) {
  const fs::path empty = problem.info.new_storage() / "empty";
  write_file(empty, "");
  for (TestCase& test : problem.task.tests) {
    if (!is_file(test.answer)) test.answer = empty;
  }
}

void leave_unanswered(Problem& problem) {
  if (!problem.task.is<Batch>()) return;
  for (TestCase& test : problem.task.tests) test.ignores_stdout |= !is_file(test.answer);
  give_empty_answers(problem);
}

void find_plain_tests(Problem& problem) {
  find_plain_inputs(problem, std::not_fn(is_dot_in));
  require_answers(problem);
}

bool loads_as_plain(const fs::path& folder) {
  Problem plain{.info = {.folder = folder}};
  try {
    find_plain_tests(plain);
  } catch (const InputError&) {
    return false;
  }
  return !plain.task.tests.empty();
}

void load_plain(Problem& problem) {
  for (const fs::path& file : {problem.info.folder / "config.yaml", problem.info.folder / "config.yml"}) {
    if (is_file(file) && fs::file_size(file) == 0)
      problem.info.notes.push_back(file.string() + ": empty, so no rule of Hydro's or Luogu's is applied");
  }
  set_plain_defaults(problem);
  problem.authoring.standards.needs_known_drivers = true;
  find_plain_inputs(problem, may_be_left_behind);
  find_exit_codes(problem);
  find_plain_checker(problem);
  find_plain_interactor(problem);
  find_plain_harness(problem);
  for (const fs::path& file : package_entries(problem.info.folder)) {
    if (file.extension() == ".cdf" && !is_folder(problem.info.folder / "data"))
      problem.info.notes.push_back(file.string() +
                                   ": not read, as a LemonLime contest needs the folder data/ beside it");
  }
  make_pass_fail(problem.task);
}

}  // namespace gavel
