#pragma once

#include "runner/author/search/search.hpp"

namespace gavel {

struct Shrunk {
  Attempt failure;
  std::string method;  // in words; empty if there was none
  bool out_of_time = false;
  bool is_unguided = false;  // a description or a validator would have made it smaller
  Seconds time{};
};

// Looks for a smaller input that is valid, that the reference answers rightly, and on which the submission fails in the
// same way. It uses the package's shrinker, or else its description of the input. Without those it tries smaller
// generator sizes and, if a validator can guard them, a guess at the input's structure and cuts of lines and tokens.
// It stops after `time`, or after so much work: see work_of().
Shrunk shrink(const StressTarget& target, const std::vector<Recipe>& profiles, const FailedCase& found, Seconds time,
              double work = HUGE_VAL);

}  // namespace gavel
