#pragma once

#include "runner/author/search/attempt.hpp"

// The search for an input on which a program is slow.
namespace gavel {

// The slowest run so far.
struct Slowest {
  Seconds time{};
  std::string input;
  std::string origin;  // in words, such as "seed 7, size 100"

  void consider(const Attempt& tried, const std::string& from);
  // Whether a climb from it may well end over the limit.
  bool is_promising(const Problem& problem) const;
};

// A run that only has to end well and in time.
Attempt attempt_unchecked(Box& box, const StressTarget& target, std::string input);

// Whether the validators accept it, and the reference, as far as it gets in a short time, does not refuse or crash on
// it. If so, the attempt gets the reference's answer, where there is one.
bool confirm(Box& box, const StressTarget& target, Attempt& failure);

struct ClimbOptions {
  std::uint64_t seed = 1;
  Clock::time_point deadline;
  bool may_grow = true;  // see spec::mutate()
};

// Changes the slowest input a little, by the problem's description, and goes on from whatever is slower. Returns a run
// that fails, if there is one by the deadline.
std::optional<Attempt> climb(const StressTarget& target, Slowest& slowest, const ClimbOptions& options);

}  // namespace gavel
