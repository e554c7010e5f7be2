#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "checker/pusher/board.hpp"
#include "solvers/pusher/shape.hpp"
#include "solvers/pusher/trail.hpp"

namespace pusher::retrace {

struct Model {
  Manner manner;
  Weights weights;
};

// Whether backward play can have made `board`: it is small, and its border is empty.
bool may_be_planted(const Board& board);

// A beam search for the play that made a board, which keeps the positions likeliest to lie on it. It proves nothing.
// For each unit of width it needs 2 KiB, and 4 bytes a move.
class Retracer {
 public:
  using Link = search::Link;

  struct Node {
    std::uint64_t key;
    int cost;                   // By which nodes are ranked.
    int shape;                  // The weight of the piles' features.
    std::array<int, 4> onward;  // By next move: the surprise of all moves so far, or kBarred.
    int choices;                // The pusher's feature.
    Link link;
  };

  // may_be_planted(board) holds, and `model` outlives this.
  Retracer(const Board& board, const Model& model);

  // Plays one more move. False if the board is cleared or no position is left.
  bool advance(std::size_t width);

  const std::optional<Answer>& answer() const { return answer_; }
  const std::vector<Node>& nodes() const { return nodes_; }
  const Position& position(std::size_t node) const { return positions_[node]; }

 private:
  void expand(std::uint32_t parent);
  int play_and_weigh(Position& position, const Push& push) const;
  bool rank(Node& child, const Position& position, const Push& last, int surprise_before) const;
  void offer(const Node& child);
  void keep_best(std::size_t width);

  const Model& model_;
  std::vector<search::Opening> openings_;
  std::vector<Node> nodes_;
  std::vector<Position> positions_;
  std::vector<std::vector<Link>> levels_;
  std::optional<Answer> answer_;
  // Scratch space, kept from level to level.
  std::vector<Node> children_;
  std::vector<Position> next_positions_;
  std::vector<std::uint32_t> seen_;  // A hash table of places in `children_`, from 1.
  std::vector<int> costs_;
};

// An answer that backward play could have made, if a beam of at most `width` finds one.
std::optional<Answer> find_planted(const Board& board, const Model& model, std::size_t width);

}  // namespace pusher::retrace
