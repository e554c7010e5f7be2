#pragma once

#include "runner/author/harden/hunt.hpp"

namespace gavel {

struct NewTest {
  AnsweredInput data;
  std::map<std::size_t, ExplainedVerdict> catches;  // by suspect
  bool is_assorted = false;                         // it is chosen, unshrunk, for mistakes that no mutant has
  bool is_disputed = false;                         // nearly every submission fails it
};

// Shrinks the failures, and picks a few inputs that catch all of them and reach the bounds that were reached.
std::vector<NewTest> choose_tests(const Lineup& lineup, const Catch& found, const MissedBounds& bounds,
                                  const HuntOptions& options);

}  // namespace gavel
