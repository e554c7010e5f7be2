#pragma once

#include "runner/author/plan/build.hpp"
#include "runner/engine/engine.hpp"

namespace gavel {

struct BuildRequest {
  std::string problems;
  EngineOptions engine;
};

// Brings each problem's tests in line with its plan, and tells `on_built` as soon as it has.
void build(const BuildRequest& request, Observer& observer,
           const std::function<void(const Problem&, const DataChanges&)>& on_built);

}  // namespace gavel
