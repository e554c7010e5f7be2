// Pusher's input format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checker/common/strict_reader.hpp"
#include "checker/pusher/board.hpp"

namespace pusher {

// Forgives the layout and allows empty boards. Throws gavel::InputError, also for an input without a case.
std::vector<Board> read_boards(std::string_view input);

// Holds test data to the exact layout, and demands a block on every board. It does not test for a solution.
void validate_input(gavel::StrictReader& reader);

// No pile may be taller than kMaxLetter.
std::string format_boards(const std::vector<Board>& boards);

}  // namespace pusher
