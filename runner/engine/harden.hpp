#pragma once

#include "runner/author/harden/hardening.hpp"
#include "runner/engine/drafts.hpp"
#include "runner/engine/grade_request.hpp"
#include "runner/engine/prepare.hpp"

namespace gavel {

struct HardenRequest {
  ProblemRequest problem;
  std::vector<fs::path> submissions;
  std::uint64_t seed = 1;
  double effort = 1;  // see HardenOptions
  std::optional<Seconds> time;
  fs::path out;   // for the new tests, or empty
  fs::path json;  // which the caller will write the findings to, or empty
  EngineOptions engine;
  std::optional<GradeRequest> course;  // of which the problem is one; it then says what was handed in
};

struct Hardened {
  ReadyProblem problem;
  Hardening found;
};

// Looks for what the problem's tests miss. It changes no test and no grade.
Hardened harden(const HardenRequest& request, Observer& observer, const OnDraft& on_draft);

}  // namespace gavel
