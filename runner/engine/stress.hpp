#pragma once

#include "runner/author/search/search.hpp"
#include "runner/author/search/shrink.hpp"
#include "runner/engine/drafts.hpp"
#include "runner/engine/prepare.hpp"
#include "runner/engine/problem_request.hpp"

namespace gavel {

struct StressRequest {
  ProblemRequest problem;  // without a source, its overrides say all
  fs::path submission;
  std::string profile;       // else all
  std::optional<long> size;  // the largest to generate
  std::uint64_t seed = 1;
  Seconds time{20};
  std::uint64_t most_cases = UINT64_MAX;
  Seconds shrink_time{30};
  std::string from;  // the file of the only input to try, or empty
  fs::path out;      // a folder to save the failing case in, as a test; or empty
  bool explain = true;
  EngineOptions engine;
};

// The one input that a request names.
struct GivenCase {
  UserInput input;
  std::optional<std::string> answer;  // that lies beside it, for a problem without a reference
};

struct StressResult {
  ReadyProblem problem;
  std::optional<GivenCase> given;
  bool rests_on_draft = false;
  SearchResult found;
  std::optional<Shrunk> shrunk;  // if there was a failure
  std::string exchange;          // with an interactor, on the shrunk input
  // Of the failure. If there is none, that of undefined behaviour on one of the first few cases.
  std::optional<Cause> cause;
  fs::path saved;       // the failing input's file
  LateFailure failure;  // in saving that

  bool has_given_answer() const { return given && given->answer; }
};

// Searches for an input on which the submission fails, and shrinks it.
StressResult stress(const StressRequest& request, Observer& observer, const OnDraft& on_draft);

}  // namespace gavel
