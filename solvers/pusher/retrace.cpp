#include "solvers/pusher/retrace.hpp"

#include <algorithm>
#include <limits>

namespace pusher::retrace {
namespace {

constexpr int kBarred = std::numeric_limits<int>::max();

}  // namespace

bool may_be_planted(const Board& board) {
  const std::vector<Cell> piles = pile_cells(board);
  return search::is_small(board) && std::all_of(piles.begin(), piles.end(), [&](Cell cell) {
           return search::to_edge(cell, board.rows, board.columns) > 0 && board[cell] <= kMaxLetter;
         });
}

Retracer::Retracer(const Board& board, const Model& model) : model_(model), openings_(search::openings(board)) {
  Position position(board);
  for (const search::Opening& opening : openings_) {
    position.pusher = opening.start;
    positions_.push_back(position);
    Node& node = nodes_.emplace_back();
    node.onward.fill(kBarred);
    if (is_undoable(position, find_push(position, opening.direction))) node.onward[opening.direction] = 0;
  }
}

bool Retracer::advance(std::size_t width) {
  children_.clear();
  std::size_t table_size = 16;
  while (table_size < nodes_.size() * 5) table_size *= 2;
  seen_.assign(table_size, 0);
  for (std::uint32_t parent = 0; parent < nodes_.size(); ++parent) expand(parent);
  if (answer_ || children_.empty()) return false;
  if (children_.size() > width) keep_best(width);
  nodes_.swap(children_);
  next_positions_.clear();
  next_positions_.reserve(width);
  std::vector<Link>& links = levels_.emplace_back();
  links.reserve(nodes_.size());
  for (const Node& node : nodes_) {
    Position& position = next_positions_.emplace_back(positions_[node.link.parent]);
    play(position, find_push(position, node.link.direction));
    links.push_back(node.link);
  }
  positions_.swap(next_positions_);
  return true;
}

void Retracer::expand(std::uint32_t parent) {
  const Node& node = nodes_[parent];
  Position& position = positions_[parent];
  for (std::uint32_t direction = 0; direction < 4; ++direction) {
    if (node.onward[direction] == kBarred) continue;
    const Push push = find_push(position, static_cast<int>(direction));
    Node child{};
    child.shape = node.shape + play_and_weigh(position, push);
    child.link = {parent, direction};
    if (position.cleared()) answer_ = search::trace(child.link, levels_, openings_);
    if (rank(child, position, push, node.onward[direction])) offer(child);
    undo(position, push);
  }
}

// As play(), and returns the change in the weight of the piles' features.
int Retracer::play_and_weigh(Position& position, const Push& push) const {
  const auto weigh = [&](Cell cell, int height) {
    int sum = 0;
    pile_features(position, cell, height, [&](int feature, int sign) { sum += sign * model_.weights[feature]; });
    return sum;
  };
  position.pusher = push.pile;
  set_height(position, push.pile, 0);
  int change = -weigh(push.pile, push.height);
  if (push.rest == 0) return change;
  const int joined = position.height(push.behind);
  if (joined > 0) {
    set_height(position, push.behind, 0);
    change -= weigh(push.behind, joined);
  }
  change += weigh(push.behind, joined + push.rest);
  set_height(position, push.behind, joined + push.rest);
  return change;
}

// Ranks a child by its least surprising next move. False if it has none.
bool Retracer::rank(Node& child, const Position& position, const Push& last, int surprise_before) const {
  int plain = 0;
  int tall = 0;
  const auto look = [&](const Line& line, int direction) {
    const Push next = find_push(position, direction);
    if (!is_undoable(position, next)) return kBarred;
    const int merges_nothing = position.height(next.behind) == 0 ? 1 : 0;
    plain += merges_nothing;
    tall += next.height > 1 ? merges_nothing : 0;
    const int pile = direction < 2 ? next.pile.row : next.pile.column;
    return surprise_before + surprise(position, last, line, pile, model_.manner);
  };
  const Line column = pushers_line<true>(position);
  const Line row = pushers_line<false>(position);
  child.onward = {look(column, 0), look(column, 1), look(row, 2), look(row, 3)};
  const int least = *std::min_element(child.onward.begin(), child.onward.end());
  if (least == kBarred) return false;
  child.choices = kChoices + unordered_pair(plain, tall);
  child.cost = least + child.shape + model_.weights[child.choices];
  child.key = position.key();
  return true;
}

// Of two ways to one position, the likelier stays.
void Retracer::offer(const Node& child) {
  const std::size_t mask = seen_.size() - 1;
  std::size_t index = child.key & mask;
  while (seen_[index] != 0 && children_[seen_[index] - 1].key != child.key) index = (index + 1) & mask;
  if (seen_[index] == 0) {
    children_.push_back(child);
    seen_[index] = static_cast<std::uint32_t>(children_.size());
  } else if (Node& twin = children_[seen_[index] - 1]; child.cost < twin.cost) {
    twin = child;
  }
}

// Keeps their order, so that the answer does not depend on the standard library.
void Retracer::keep_best(std::size_t width) {
  costs_.clear();
  for (const Node& child : children_) costs_.push_back(child.cost);
  const auto last = costs_.begin() + static_cast<std::ptrdiff_t>(width) - 1;
  std::nth_element(costs_.begin(), last, costs_.end());
  auto ties = std::count(costs_.begin(), last + 1, *last);
  std::size_t kept = 0;
  for (const Node& child : children_) {
    if (child.cost < *last || (child.cost == *last && ties-- > 0)) children_[kept++] = child;
  }
  children_.resize(kept);
}

std::optional<Answer> find_planted(const Board& board, const Model& model, std::size_t width) {
  Retracer retracer(board, model);
  const std::size_t blocks = count_blocks(board);
  // Each move takes one block. In the second half the planted play stands out, so the beam can narrow.
  std::size_t left = blocks;
  while (retracer.advance(std::min(width, 16 + 2 * width * left / blocks))) --left;
  return retracer.answer();
}

}  // namespace pusher::retrace
