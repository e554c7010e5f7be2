#include "runner/engine/describe.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/engine/drafts.hpp"
#include "runner/engine/problem_request.hpp"

namespace gavel {

Described describe(const DescribeRequest& request, Observer& observer) {
  Problem problem = load_one_problem(request.problem, request.format);
  if (problem.task.is<Suite>())
    throw InputError(problem.task.name + " is a unit-test problem, which has no inputs to describe");
  require_tests(problem);
  const bool runs_programs = !problem.authoring.validators.empty() ||
                             std::ranges::any_of(problem.authoring.pending, &PendingTest::makes_input);
  const auto draft = runs_programs
                         ? drafts_for(Engine(request.engine, {&problem, 1}, {request.problem}, observer).runtime(),
                                      problem, nullptr, "")
                               .seen
                         : draft_description(problem.task, {}).seen;
  if (!draft) throw InputError(problem.info.origin.string() + ": its tests have no form that gavel can describe");
  return {draft->source, problem.task.tests.size()};
}

}  // namespace gavel
