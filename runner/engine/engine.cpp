#include "runner/engine/engine.hpp"

#include <algorithm>

#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/judge/execute/task_type.hpp"

namespace gavel {
namespace {

SandboxOptions fitted_to(SandboxOptions options, std::span<const Problem> problems,
                         const std::vector<fs::path>& secrets) {
  options.hidden.insert(options.hidden.end(), secrets.begin(), secrets.end());
  for (const Problem& problem : problems) {
    options.hidden.push_back(problem.info.folder);
    options.group_size = std::max(options.group_size, group_size_of(problem.task));
  }
  return options;
}

}  // namespace

EngineOptions EngineOptions::with_at_most(std::size_t boxes) const {
  EngineOptions fewer = *this;
  fewer.sandbox.boxes = std::min(sandbox.boxes, boxes);
  return fewer;
}

Engine::Engine(const EngineOptions& options, std::span<const Problem> problems, const std::vector<fs::path>& secrets,
               Observer& observer)
    : builder_(Languages::standard(options.languages), cache_folder()),
      sandbox_(fitted_to(options.sandbox, problems, secrets)),
      runtime_{sandbox_, tools_, observer} {
  if (options.sandbox.confine) {
    sandbox_.require_confinement();
  } else {
    log_warning("--no-sandbox: programs can read and change your files");
  }
}

void LateFailure::catch_from(const std::function<void()>& step) {
  try {
    step();
  } catch (const std::runtime_error&) {
    thrown_ = std::current_exception();
  }
}

void LateFailure::rethrow() const {
  if (thrown_) std::rethrow_exception(thrown_);
}

}  // namespace gavel
