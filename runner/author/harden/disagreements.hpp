#pragma once

#include "runner/author/harden/hunt.hpp"

namespace gavel {

// How the suspects split on one input. Without a reference, nothing says which side is right.
struct Disagreement {
  struct Side {
    std::string output;  // or how the runs failed
    std::vector<std::size_t> suspects;
  };

  std::string input;
  std::vector<Side> sides;  // the largest first
};

struct Disagreements {
  std::vector<Disagreement> all;  // a few, each of which splits suspects that those before it do not
  std::uint64_t inputs = 0;
  bool is_complete = false;  // there are no other inputs
};

Disagreements find_disagreements(const Lineup& lineup, const HuntOptions& options);

}  // namespace gavel
