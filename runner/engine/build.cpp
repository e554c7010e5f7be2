#include "runner/engine/build.hpp"

#include "runner/engine/prepare.hpp"
#include "runner/engine/problem_request.hpp"

namespace gavel {

void build(const BuildRequest& request, Observer& observer,
           const std::function<void(const Problem&, const DataChanges&)>& on_built) {
  const std::vector<Problem> problems = open_problems({request.problems});
  const Engine engine(request.engine, problems, {request.problems}, observer);
  for (const Problem& problem : problems)
    on_built(problem, build_data(engine.runtime(), *prepare(engine, problem, kOnlyPrograms)));
}

}  // namespace gavel
