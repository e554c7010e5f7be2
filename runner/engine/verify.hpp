#pragma once

#include "runner/author/verify/verify.hpp"
#include "runner/engine/engine.hpp"
#include "runner/engine/problem_request.hpp"

namespace gavel {

struct VerifyRequest {
  ProblemRequest problems;
  bool quick = false;  // an example is run only as far as grading would, unless its promise needs more
  EngineOptions engine;
};

// Checks that each package is sound, and tells `on_verified` as soon as it has.
void verify(const VerifyRequest& request, Observer& observer,
            const std::function<void(const Problem&, const Verification&)>& on_verified);

}  // namespace gavel
