#pragma once

#include <cstdio>
#include <stdexcept>
#include <string>

#include "checker/common/input_error.hpp"
#include "checker/common/io.hpp"

namespace gavel {

inline constexpr int kBadInputExit = 3;
inline constexpr int kNoAnswerExit = 10;

// Thrown by a solver that has proved that no answer exists. what() names the case.
class NoAnswer : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A solver from stdin to stdout. `solve` maps the whole input (a string_view) to the whole answer (a string), so
// a fault in the last case leaves no partial answer behind.
template <typename Solve>
int solver_main(Solve solve) {
  try {
    return write_output(stdout, solve(read_input(stdin))) ? 0 : 1;
  } catch (const InputError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return kBadInputExit;
  } catch (const NoAnswer& proof) {
    std::fprintf(stderr, "%s\n", proof.what());
    return kNoAnswerExit;
  }
}

}  // namespace gavel
