#include "runner/engine/suites.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/engine/submissions.hpp"
#include "runner/judge/execute/suites/listing.hpp"

namespace gavel {
namespace {

std::string some_names(const std::vector<std::string>& names) { return excerpt(join(names, ", "), 200); }

void add_case(Problem& problem, const CaseReport& found, const fs::path& nothing) {
  problem.task.tests.push_back({.name = found.name,
                                .input = nothing,
                                .answer = nothing,
                                .arguments = {found.id},
                                .shared = problem.task.as<Suite>()->is_public || found.visibility == "visible",
                                .points = found.weight.value_or(0)});
}

// As on Gradescope, a case without a weight then earns nothing.
void score_by_weights(Task& task, const std::vector<CaseReport>& cases) {
  double total = 0;
  std::vector<std::string> unweighted;
  for (const CaseReport& found : cases) {
    if (found.weight.value_or(0) < 0)
      throw InputError(task.name + ": " + found.name + " has a negative weight, which is not supported");
    total += found.weight.value_or(0);
    if (!found.weight) unweighted.push_back(found.name);
  }
  if (total == 0) return;
  if (!unweighted.empty())
    log_warning(task.name + ": these cases have no weight, and so earn no points: " + some_names(unweighted));
  Group& all = task.groups.front();
  all.scoring = Group::Scoring::sum;
  all.stop_on_reject = false;
  all.max_score = total;
  task.scoring = {.is_scored = true, .max_score = total};
}

void add_cases(Problem& problem, std::vector<CaseReport> cases) {
  std::vector<std::string> off;
  std::map<std::string, int> namesakes;
  for (const CaseReport& found : cases) {
    if (found.is_off) off.push_back(found.name);
  }
  std::erase_if(cases, std::mem_fn(&CaseReport::is_off));
  if (cases.empty()) throw InputError(problem.info.origin.string() + ": the suite skips all its cases");
  if (!off.empty())
    log_warning(problem.task.name +
                ": the suite skips these cases or expects them to fail, so they are not graded: " + some_names(off));
  const fs::path nothing = problem.info.new_storage() / "empty";
  write_file(nothing, "");
  for (CaseReport& found : cases) {
    if (const int count = ++namesakes[found.name]; count > 1) found.name += " (" + std::to_string(count) + ")";
    add_case(problem, found, nothing);
  }
  make_pass_fail(problem.task);
  score_by_weights(problem.task, cases);
}

// A file of which the model solution is a version is the students' to write.
void leave_to_students(Suite& suite, const Snapshot& model) {
  std::erase_if(suite.unclaimed, [&](const std::string& name) {
    const auto own = std::ranges::find(model.files, fs::path(name).filename(),
                                       [](const SourceFile& file) { return fs::path(file.name).filename(); });
    if (own == model.files.end()) return false;
    const bool is_copy =
        model.files.size() > 1 && decode_source(own->content, "") == read_file(suite.given / name, kLargestProgram);
    return !is_copy && fs::remove(suite.given / name);
  });
}

// Given code that is part of the teacher's solution would earn marks for whoever leaves it out.
void refuse_given_solution(const ProblemExecutor& executor) {
  const Suite& suite = *executor.task.as<Suite>();
  if (suite.given.empty() || list_files(suite.given).empty()) return;
  std::vector<std::string> names;
  for (const fs::path& file : list_files(suite.given)) names.push_back(file.lexically_relative(suite.given));
  std::vector<SourceFile> files;
  const auto is_project_code = [](const std::string& name) { return is_within(name, "src/main"); };
  if (!suite.unclaimed.empty() || std::ranges::any_of(names, is_project_code)) {
    for (const fs::path& file : executor.problem.authoring.beside_suite)
      files.push_back({file.filename(), read_file(file, kLargestProgram)});
  }
  if (!passes_with(executor, std::move(files))) return;
  throw InputError(executor.problem.info.origin.string() +
                   ": its own code passes all its cases, so nothing tells whether students get " + some_names(names) +
                   " or write that. Move what they get to include/ or starter/, and the rest to solution/");
}

void list_tests(const Runtime& runtime, Problem& problem) {
  Suite& suite = std::get<Suite>(problem.task.type);
  if (suite.framework.empty()) suite.framework = find_framework(problem.task, runtime.languages());
  std::optional<Submission> model;
  if (problem.authoring.reference) {
    model = program_at(problem.authoring.reference->path, problem, runtime.languages());
    leave_to_students(suite, *model->snapshot);
  }
  const ProblemExecutor executor = runtime.executor(problem);
  if (is_list_of_calls(problem.task)) {
    require_sound_calls(executor, problem.info.origin);
  } else {
    add_cases(problem, list_cases(executor, model ? &*model : nullptr, problem.info.origin));
  }
  if (problem.authoring.pending.empty()) refuse_given_solution(executor);
}

}  // namespace

void open_suite(Problem& problem, const EngineOptions& options) {
  Observer unheard;
  const Engine engine(options.with_at_most(1), {&problem, 1}, {}, unheard);
  try {
    list_tests(engine.runtime(), problem);
  } catch (const JudgeError& error) {
    std::get<Suite>(problem.task.type).fault = error.what();
    if (problem.task.tests.empty()) add_cases(problem, {{.name = "suite"}});
  }
}

}  // namespace gavel
