#pragma once

#include "runner/search/search.hpp"

namespace gavel {

struct Shrunk {
  Attempt failure;
  std::string method;  // in words
  bool out_of_time = false;
  Seconds time{};
};

// Looks for a smaller input that is valid, that the reference answers rightly, and on which the submission fails in the
// same way. It uses the package's shrinker; without one, smaller generator sizes and then, if a validator can guard
// them, cuts of lines and tokens.
Shrunk shrink(const StressTarget& target, const SearchOptions& options, const SearchResult& found, Seconds time);

}  // namespace gavel
