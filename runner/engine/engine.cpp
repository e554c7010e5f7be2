#include "runner/engine/engine.hpp"

#include <algorithm>

#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/execute/task_type.hpp"

namespace gavel {
namespace {

SandboxOptions fitted_to(SandboxOptions options, std::span<const Problem> problems, const Overrides& overrides) {
  // A problem's own programs lie in its folder.
  options.hidden.insert(options.hidden.end(),
                        {overrides.checker, overrides.interactor, overrides.reference, overrides.only_test});
  if (!overrides.interactor.empty()) options.group_size = std::max(options.group_size, kInteractiveTask.group_size);
  for (const Problem& problem : problems) {
    options.hidden.push_back(problem.folder);
    options.group_size = std::max(options.group_size, group_size_of(problem));
  }
  return options;
}

}  // namespace

Engine::Engine(const EngineOptions& options, std::span<const Problem> problems, const Overrides& overrides,
               Observer& observer)
    : builder_(Languages::standard(options.languages), cache_folder()),
      sandbox_(fitted_to(options.sandbox, problems, overrides)),
      runtime_{sandbox_, tools_, observer} {
  if (options.sandbox.confine) {
    sandbox_.require_confinement();
  } else {
    log_warning("--no-sandbox: programs can read and change your files");
  }
}

}  // namespace gavel
