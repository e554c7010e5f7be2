// Pusher's input format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checker/common/strict_reader.hpp"
#include "checker/pusher/board.hpp"
#include "checker/pusher/place.hpp"

namespace pusher {

struct Cases {
  std::vector<Board> boards;
  std::vector<Lines> lines;  // Of each in the input.
};

// Forgives the layout, allows empty boards, and also takes the original game's levels. Throws gavel::InputError, also
// for an input without a case.
Cases read_cases(std::string_view input, int largest_side = kLargestSide);

inline std::vector<Board> read_boards(std::string_view input, int largest_side = kLargestSide) {
  return read_cases(input, largest_side).boards;
}

// Holds test data to the exact layout and to kMaxSide, and demands a block on every board.
// It does not test for a solution.
void validate_input(gavel::StrictReader& reader);

// No pile may be taller than kMaxLetter.
std::string format_boards(const std::vector<Board>& boards);

}  // namespace pusher
