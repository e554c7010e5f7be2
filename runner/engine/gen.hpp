#pragma once

#include "runner/engine/engine.hpp"
#include "runner/engine/problem_request.hpp"

namespace gavel {

struct GenRequest {
  ProblemRequest problem;  // without a source, its description says all
  std::uint64_t seed = 0;
  std::optional<long> size;  // else a fifth of the way to the limits; in a set, from the smallest to the largest
  std::string profile;       // else the first; in a set, each in turn
  fs::path out;              // for a set of tests, which `grade` takes as a problem; or empty
  std::size_t count = 1;     // of that set, with seeds counting up
  EngineOptions engine;
};

// Returns one valid input. With `out`, it writes inputs and their answers there, and returns nothing.
std::string gen(const GenRequest& request, Observer& observer);

}  // namespace gavel
