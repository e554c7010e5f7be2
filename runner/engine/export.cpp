#include "runner/engine/export.hpp"

#include "runner/base/error.hpp"
#include "runner/engine/assignment.hpp"
#include "runner/engine/suite_kit.hpp"

namespace gavel {

std::string export_package(const ExportRequest& request, Observer& observer) {
  const Problem problem = open_problem(request.problem);
  require_tests(problem);
  const Engine engine(request.engine, {&problem, 1}, request.problem.files(), observer);
  export_problem(engine.runtime(), *prepare(engine, problem), request.format, request.destination);
  return problem.task.name;
}

void export_kit(const KitRequest& request, Observer& observer) {
  const Assignment assignment = open_assignment(grade_request_for(request.source));
  const Engine engine(request.engine, assignment.problems, assignment.files, observer);
  std::vector<Problem> problems;
  for (const ReadyProblem& problem : prepare_all(engine, assignment)) problems.push_back(*problem);
  for (Problem& problem : problems) {
    if (problem.task.is<Suite>()) cut_out_hidden_cases(engine.runtime(), problem);
  }
  export_samples(problems, request.destination);
}

}  // namespace gavel
