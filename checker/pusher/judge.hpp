// The special judge: replays an output, and never looks at the jury's answer.
#pragma once

#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "checker/pusher/board.hpp"
#include "checker/pusher/place.hpp"
#include "checker/pusher/rules.hpp"

namespace pusher {

enum class Fault {
  None,
  NoAnswer,  // The output ends before this case.
  CutShort,  // It ends within it.
  BadStart,  // No integer.
  BadLetter,
  StartOutside,
  StartOnPile,
  IllegalMove,
  BlocksLeft,
  ExtraOutput,
};

// How far one case got. That is the failing case, or the first if no case fails.
struct Judgement {
  Fault fault = Fault::None;
  std::string reason;  // One line of printable ASCII; empty without a fault.
  std::size_t case_index = 0;
  std::optional<Cell> start;  // Known once it lies on the board.
  std::vector<Move> moves;    // The legal ones. Each removes a block, so the board bounds their number.
  std::optional<Move> illegal_move;
  Board board;  // After `moves`.
  // Places in the output.
  Stretch start_place;
  Spot first_move;
  Stretch fault_place;

  std::optional<Cell> pusher() const { return moves.empty() ? start : moves.back().to; }
};

// `boards` is not empty. Throws std::runtime_error if `output` cannot be read.
Judgement judge(const std::vector<Board>& boards, std::FILE* output);

// The lines on which `output` clears the board of that case. Nothing if it fails there or before.
std::optional<Lines> find_answer(const std::vector<Board>& boards, std::size_t case_index, std::FILE* output);

// Such as "1 block" or "2 blocks".
std::string counted(std::size_t count, const std::string& noun);

}  // namespace pusher
