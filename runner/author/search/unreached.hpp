#pragma once

#include "runner/author/search/attempt.hpp"
#include "runner/author/search/cases.hpp"

namespace gavel {

// The lines of a submission that a search did not reach.
struct UnreachedLines {
  struct Line {
    std::string file;
    std::uint64_t number = 0;
    std::string text;
  };

  std::vector<Line> lines;
  std::size_t traced = 0;  // inputs
};

// Runs the submission on these cases again, built so that it tells its lines, until all are reached or the time is
// up. Nothing if its language cannot tell.
std::optional<UnreachedLines> find_unreached_lines(const StressTarget& target, const Cases& cases,
                                                   const std::vector<Recipe>& recipes, Seconds time);

}  // namespace gavel
