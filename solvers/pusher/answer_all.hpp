#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "checker/common/solver_main.hpp"
#include "checker/pusher/input.hpp"

namespace pusher {

using Solver = std::optional<Answer> (*)(const Board&);

// The output for a whole input. Throws gavel::InputError, or gavel::NoAnswer at the first board without a solution.
inline std::string answer_all(std::string_view input, Solver solve) {
  std::string output;
  int number = 0;
  for (const Board& board : read_boards(input)) {
    ++number;
    const std::optional<Answer> answer = solve(board);
    if (!answer) throw gavel::NoAnswer("case " + std::to_string(number) + ": no solution");
    output += format_answer(*answer);
  }
  return output;
}

}  // namespace pusher
