#pragma once

#include <string>

#include "checker/pusher/judge.hpp"

namespace pusher {

// The board where the replay stopped, as lines of ASCII text with row and column numbers and a legend.
std::string draw_board(const Judgement& judgement);

}  // namespace pusher
