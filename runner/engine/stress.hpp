#pragma once

#include "runner/author/search/search.hpp"
#include "runner/author/search/shrink.hpp"
#include "runner/author/search/unreached.hpp"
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
  std::string from;           // the file of the only input to try, or empty
  fs::path out;               // a folder to save the failing case in, as a test; or empty
  bool saves_beside = false;  // the case is saved among the tests that lie beside the submission
  bool explain = true;
  EngineOptions engine;
};

// The one input that a request names.
struct GivenCase {
  UserInput input;
  std::optional<std::string> answer;  // that lies beside it, for a problem without a reference
};

// A failure, as it is shown.
struct StressFinding {
  FailedCase found;
  Shrunk shrunk;
  std::string exchange;  // with an interactor, on the shrunk input
  std::optional<Cause> cause;
  std::string departure;  // how that input goes beyond the tests from which the description was drafted, if it does
  fs::path saved;         // its file
};

struct StressResult {
  ReadyProblem problem;
  std::optional<GivenCase> given;
  std::uint64_t fewest_inputs = kFewestInputs;  // or fewer, if the request is for only a few cases
  SearchResult found;
  std::optional<SearchResult> beyond;   // a further search, past the ranges of a draft
  std::vector<StressFinding> findings;  // the smallest input first
  std::optional<Cause> hidden_cause;    // without findings: undefined behaviour on one of the first few cases
  std::optional<UnreachedLines> unreached;
  std::shared_ptr<const Problem> wider;       // to which the recipes of `beyond` belong
  std::vector<std::unique_ptr<Cases>> cases;  // and these, to which all recipes may
  LateFailure failure;                        // in saving the findings

  bool has_given_answer() const { return given && given->answer; }
  // Whether a wrong output could have shown.
  bool checks_outputs() const;
  // Why finding nothing would mean nothing, or empty.
  std::string too_little() const;
};

// Searches for an input on which the submission fails, and shrinks it.
StressResult stress(const StressRequest& request, Observer& observer, const OnDraft& on_draft);

}  // namespace gavel
