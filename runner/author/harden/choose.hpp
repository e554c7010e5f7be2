#pragma once

#include "runner/author/harden/hunt.hpp"

namespace gavel {

struct NewTest {
  AnsweredInput data;
  std::map<std::size_t, ExplainedVerdict> catches;  // by suspect
  bool is_slow = false;                             // it is chosen as one of the reference's slowest
  bool is_assorted = false;                         // it is chosen, unshrunk, for mistakes that no mutant has
  bool is_disputed = false;                         // nearly every submission fails it
};

struct ChooseOptions {
  Seconds shrink_time{};   // for all the failures together
  Seconds slowest_test{};  // the reference's, among those that there are
};

// Shrinks the failures, and picks a few inputs that catch all of them and reach the bounds that were reached.
std::vector<NewTest> choose_tests(const Lineup& lineup, const Catch& found, const MissedBounds& bounds,
                                  const ChooseOptions& options);

}  // namespace gavel
