#include "runner/engine/verify.hpp"

namespace gavel {

Verification verify(const Engine& engine, const ReadyProblem& problem, bool quick) {
  Verification verification{.time_limit = problem->limits.time};
  if (problem->tests.empty()) {
    verification.findings.faults.emplace_back("it has no tests");
  } else {
    verify_data(engine.runtime(), *problem, verification.findings);
    verify_examples(engine.runtime(), *problem, quick, verification);
  }
  return verification;
}

}  // namespace gavel
