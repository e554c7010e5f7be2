#pragma once

#include <string>

#include "checker/pusher/judge.hpp"

namespace pusher {

// An animated SVG of the judged case, whose `board` is as the input gives it. It ends on the fault, marked, and shows
// that frame where nothing animates. It has no script and no outside reference. With `loops` it starts over after a
// pause.
std::string draw_replay(const Board& board, const Judgement& judgement, bool loops);

// The text of judgeimage.steps: for the start, each move and the fault, when that picture shows it and where it stands
// in the output.
std::string list_steps(const Judgement& judgement);

}  // namespace pusher
