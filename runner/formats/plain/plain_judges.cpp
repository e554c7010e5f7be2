#include "runner/formats/plain/plain_judges.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "runner/base/error.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/common/testlib_header.hpp"

namespace gavel {
namespace {

const Arguments kJudgeNames = split_words(
    "check checker chk spj judge grader scorer compare comparator comparer verify verifier evaluator corrector "
    "interact interactor interactive manager output_validator output_validators");

std::optional<fs::path> program_named(const fs::path& folder, const Arguments& stems) {
  for (const std::string& stem : stems) {
    for (const std::string extension : {".cpp", ".cc", ".c", ".py"}) {
      if (fs::path file = folder / (stem + extension); is_file(file)) return file;
    }
  }
  return std::nullopt;
}

std::optional<fs::path> checker_in(const fs::path& folder) {
  if (auto checker = program_named(folder, {"checker", "chk", "spj"})) return checker;
  // People give their own scripts this name too.
  const std::optional<fs::path> check = program_named(folder, {"check"});
  return check && includes_testlib(*check) ? check : std::nullopt;
}

std::optional<fs::path> interactor_in(const fs::path& folder) { return program_named(folder, {"interactor"}); }

std::string lower_stem(const fs::path& path) { return to_lower(path.stem().native()); }

bool has_judges_name(const fs::path& path) { return std::ranges::count(kJudgeNames, lower_stem(path)) > 0; }

bool looks_like_interactor(const fs::path& path) {
  const std::string stem = lower_stem(path);
  return contains(stem, "interact") || stem == "manager" || mentions_any(path, {"registerInteraction("});
}

bool looks_like_judge(const fs::path& path) {
  static const Arguments kExtensions =
      split_words(".c .cc .cpp .cxx .py .java .kt .cs .pas .go .rs .js .rb .pl .sh .exe");
  if (is_folder(path)) return has_judges_name(path);
  // Every file of a Windows drive is executable, so that alone tells little.
  const bool is_program = path.has_extension()
                              ? std::ranges::count(kExtensions, to_lower(path.extension().native())) > 0
                              : is_executable(path);
  if (!is_program) return false;
  const std::string stem = lower_stem(path);
  if (std::ranges::any_of(kJudgeNames, [&](const std::string& name) { return contains(stem, name); })) return true;
  // One that validates inputs has no use for the files in its arguments.
  if (contains(stem, "valid") && mentions_any(path, {"argv[", "args["})) return true;
  return path.has_extension() && mentions_any(path, {"registerTestlibCmd(", "registerInteraction("});
}

bool is_same_program(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  // A source and its binary differ in their extensions, and a folder holds its main file.
  return fs::equivalent(a, b.parent_path(), ignored) ||
         (a.stem() == b.stem() && fs::equivalent(a.parent_path() / ".", b.parent_path() / ".", ignored));
}

}  // namespace

void find_plain_checker(Problem& problem) {
  if (const auto checker = checker_in(problem.info.folder); checker && uses_default_comparison(problem.task)) {
    problem.task.checking.checkers = {{.path = *checker, .convention = Convention::either}};
    problem.task.checking.arguments.clear();
    problem.info.notes.push_back(checker->string() + ": taken for the problem's checker");
  }
  std::set<fs::path> folders{problem.info.folder};
  for (const TestCase& test : problem.task.tests) folders.insert(test.input.parent_path());
  for (const fs::path& folder : folders) {
    for (const fs::path& entry : package_entries(folder)) {
      if (!folders.contains(entry) && looks_like_judge(entry)) problem.info.possible_judges.push_back(entry);
    }
  }
}

void find_plain_interactor(Problem& problem) {
  const std::optional<fs::path> interactor = interactor_in(problem.info.folder);
  if (!interactor) return;
  problem.task.type = Interactive{{.path = *interactor, .convention = Convention::either}};
  problem.info.notes.push_back(interactor->string() + ": taken for the problem's interactor");
}

std::vector<fs::path> usual_judges_in(const fs::path& folder) {
  std::vector<fs::path> judges;
  for (const std::optional<fs::path>& judge : {checker_in(folder), interactor_in(folder)}) {
    if (judge) judges.push_back(*judge);
  }
  return judges;
}

bool has_possible_judge(const fs::path& folder) {
  return std::ranges::any_of(package_entries(folder), looks_like_judge);
}

void choose_checker(Problem& problem, const std::optional<ProgramSpec>& checker) {
  if (checker && problem.task.is<Communication>())
    throw InputError("a checker does not apply, as the problem's manager gives the verdict");
  if (checker && problem.task.is<Interactive>() && interactor_of(problem.task)->convention == Convention::kattis)
    throw InputError("a checker does not apply, as the problem's interactor gives the verdict");
  std::erase_if(problem.info.possible_judges, std::not_fn(looks_like_interactor));
  if (checker) {
    problem.task.checking.checkers = {*checker};
  } else if (!std::exchange(problem.task.checking.checkers, {}).empty()) {
    set_checker_arguments(problem.task, {});
  }
}

void choose_interactor(Problem& problem, const std::optional<ProgramSpec>& interactor) {
  std::erase_if(problem.info.possible_judges, looks_like_interactor);
  if (!interactor && !problem.task.is<Interactive>()) return;
  if ((!problem.task.is<Batch>() && !problem.task.is<Interactive>()) || passes_of(problem.task) > 1)
    throw InputError("only a batch or an interactive problem can change its interactor, and " + problem.task.name +
                     " is neither");
  if (!problem.task.io.input_file.empty() || !problem.task.io.output_file.empty())
    throw InputError("an interactor does not apply to " + problem.task.name + ", whose programs use files");
  // A comparison's flags mean nothing to an interactor, and the other way round.
  if (problem.task.checking.checkers.empty() && interactor.has_value() != problem.task.is<Interactive>())
    set_checker_arguments(problem.task, {});
  problem.task.type = interactor ? TaskType(Interactive{*interactor}) : Batch();
}

void require_known_judges(Problem& problem, const std::vector<fs::path>& solutions) {
  const auto rule_out = [&](const fs::path& known) {
    std::erase_if(problem.info.possible_judges, [&](const fs::path& path) { return is_same_program(path, known); });
  };
  for_each_program(problem, [&](Role, const ProgramSpec& program) { rule_out(program.path); });
  for (const fs::path& solution : solutions) {
    // Among several, *.py may have named the checker.
    if (solutions.size() == 1 || !has_judges_name(solution)) rule_out(solution);
  }
  if (problem.info.possible_judges.empty()) return;
  const fs::path& path = problem.info.possible_judges.front();
  const bool interacts = looks_like_interactor(path);
  const fs::path shown =
      is_within(path, problem.info.folder) ? problem.info.origin / path.lexically_relative(problem.info.folder) : path;
  throw InputError(fmt::format(
      "{0}: looks like {1}. Give --{2} {0} to use it, or --{2} none if it is neither a checker nor an interactor. A "
      "course file takes '{2}: FILE' or '{2}: none', and generators/gavel.yaml '{2}: {{program: FILE}}' or '{2}: "
      "{{program: none}}'",
      shown.string(), interacts ? "an interactor" : "a checker", interacts ? "interactor" : "checker"));
}

}  // namespace gavel
