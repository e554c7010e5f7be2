#include "solvers/pusher/beam.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "solvers/pusher/estimate.hpp"
#include "solvers/pusher/position.hpp"
#include "solvers/pusher/trail.hpp"

namespace pusher::search {
namespace {

// A position in the beam.
struct Node {
  std::uint32_t slot;  // Where its piles are stored.
  int piles_cost;
  Cell pusher;
};

// A position that competes for the next level. It is built only if it wins.
struct Child {
  std::uint64_t key;
  int cost;
  int piles_cost;
  Link link;
  int pusher_cell;
};

// A total order, so that the answer does not depend on the standard library.
struct Cheaper {
  bool operator()(const Child& a, const Child& b) const { return a.cost != b.cost ? a.cost < b.cost : a.key < b.key; }
};

template <typename Size>
bool can_move(const Position<Size>& position) {
  for (int direction = 0; direction < 4; ++direction) {
    if (find_push(position, direction).height > 0) return true;
  }
  return false;
}

// Left alone, the beam fills with near copies of one position, which then die together. So each child pays for the
// better ones whose pusher stands on the same cell.
template <typename Size>
void keep_best(std::vector<Child>& children, std::size_t width) {
  constexpr int kFullBeamCost = 3000;

  std::sort(children.begin(), children.end(), Cheaper());
  std::array<int, Size::kSide * Size::kSide> crowd{};
  for (Child& child : children) child.cost += crowd[child.pusher_cell]++ * kFullBeamCost / static_cast<int>(width);
  std::sort(children.begin(), children.end(), Cheaper());
  children.resize(width);
}

template <typename Size>
class Beam {
 public:
  Beam(const Board& board, std::size_t width, const Board& surcharge)
      : openings_(openings(board)), width_(width), surcharge_(surcharge) {
    slots_.reserve(width + 1);
    slots_.emplace_back(board);
    for (const Opening& opening : openings_) nodes_.push_back({0, 0, opening.start});
  }

  Finding run() {
    bool exhausted = true;
    for (;;) {
      if (const std::optional<Link> last = expand()) return {trace(*last, levels_, openings_)};
      if (children_.empty()) return {std::nullopt, exhausted, leftovers()};
      if (children_.size() > width_) {
        exhausted = false;
        keep_best<Size>(children_, width_);
      }
      advance();
    }
  }

 private:
  // Prices every move of every node, in place. Returns a move that clears the board, if there is one.
  std::optional<Link> expand() {
    children_.clear();
    std::size_t table_size = 16;
    while (table_size < nodes_.size() * 8) table_size *= 2;
    seen_.assign(table_size, 0);
    for (std::uint32_t parent = 0; parent < nodes_.size(); ++parent) {
      const Node& node = nodes_[parent];
      Position<Size>& position = slots_[node.slot];
      position.pusher = node.pusher;
      for (std::uint32_t direction = 0; direction < 4; ++direction) {
        const Push push = find_push(position, static_cast<int>(direction));
        if (push.height == 0) continue;
        const int piles_cost = price(position, push, node.piles_cost);
        if (position.cleared()) return Link{parent, direction};
        offer(position, piles_cost, {parent, direction});
        undo(position, push);
      }
    }
    return std::nullopt;
  }

  // Plays `push`, and returns the new cost of the piles.
  int price(Position<Size>& position, const Push& push, int cost) const {
    cost -= surcharge_[push.pile];
    if (push.rest > 0 && position.height(push.behind) == 0) cost += surcharge_[push.behind];
    return cost + play_and_price(position, push);
  }

  void offer(const Position<Size>& position, int piles_cost, Link link) {
    const std::uint64_t key = position.key();
    if (!can_move(position) || !first_visit(key)) return;
    if (const std::optional<int> cut_off = cut_off_cost(position)) {
      const int cell = position.index(position.pusher);
      children_.push_back({key, piles_cost + *cut_off, piles_cost, link, cell});
    }
  }

  bool first_visit(std::uint64_t key) {
    const std::size_t mask = seen_.size() - 1;
    std::size_t index = key & mask;
    while (seen_[index] != 0 && seen_[index] != key) index = (index + 1) & mask;
    const bool first = seen_[index] == 0;
    seen_[index] = key;
    return first;
  }

  // Turns the children into the nodes. A parent's last child takes over its slot, which saves most of the copying.
  void advance() {
    heirs_.assign(slots_.size(), 0);
    for (const Child& child : children_) ++heirs_[nodes_[child.link.parent].slot];
    free_slots_.clear();
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
      if (heirs_[slot] == 0) free_slots_.push_back(slot);
    }
    next_nodes_.clear();
    std::vector<Link>& links = levels_.emplace_back();
    links.reserve(children_.size());
    for (const Child& child : children_) {
      const Node& parent = nodes_[child.link.parent];
      const std::uint32_t slot = --heirs_[parent.slot] == 0 ? parent.slot : copy_slot(parent.slot);
      Position<Size>& position = slots_[slot];
      position.pusher = parent.pusher;
      play(position, find_push(position, child.link.direction));
      next_nodes_.push_back({slot, child.piles_cost, position.pusher});
      links.push_back(child.link);
    }
    nodes_.swap(next_nodes_);
  }

  std::uint32_t copy_slot(std::uint32_t slot) {
    if (free_slots_.empty()) {
      slots_.push_back(slots_[slot]);
      return static_cast<std::uint32_t>(slots_.size() - 1);
    }
    const std::uint32_t copy = free_slots_.back();
    free_slots_.pop_back();
    slots_[copy] = slots_[slot];
    return copy;
  }

  std::vector<Cell> leftovers() const {
    std::vector<Cell> piles;
    if (nodes_.empty()) return piles;
    const Position<Size>& best =
        slots_[std::min_element(nodes_.begin(), nodes_.end(), [](const Node& a, const Node& b) {
                 return a.piles_cost < b.piles_cost;
               })->slot];
    for (int row = 0; row < best.rows; ++row) {
      for (auto rest = best.in_row[row]; rest != 0; rest &= rest - 1) piles.push_back({row, lowest_bit(rest)});
    }
    return piles;
  }

  std::vector<Opening> openings_;
  std::size_t width_;
  const Board& surcharge_;
  std::vector<Position<Size>> slots_;
  std::vector<Node> nodes_;
  std::vector<Child> children_;
  std::vector<std::vector<Link>> levels_;
  // Scratch space, kept from level to level.
  std::vector<Node> next_nodes_;
  std::vector<std::uint64_t> seen_;
  std::vector<std::uint32_t> heirs_;
  std::vector<std::uint32_t> free_slots_;
};

}  // namespace

Finding beam_search(const Board& board, std::size_t width) {
  return beam_search(board, width, empty_board(board.rows, board.columns));
}

Finding beam_search(const Board& board, std::size_t width, const Board& surcharge) {
  return is_small(board) ? Beam<Small>(board, width, surcharge).run() : Beam<Large>(board, width, surcharge).run();
}

std::size_t position_bytes(const Board& board) {
  return is_small(board) ? sizeof(Position<Small>) : sizeof(Position<Large>) + sizeof(int) * board.heights.size();
}

}  // namespace pusher::search
