#include "checker/pusher/timeline.hpp"

namespace pusher {

Timeline make_timeline(Board board, const Judgement& judgement) {
  Timeline timeline;
  timeline.skipped = judgement.moves.size() - moves_shown(judgement);
  for (std::size_t index = 0; index < timeline.skipped; ++index) push(board, judgement.moves[index]);
  timeline.moves.assign(judgement.moves.begin() + timeline.skipped, judgement.moves.end());

  std::vector<Sprite>& sprites = timeline.sprites;
  for (const Cell cell : pile_cells(board)) sprites.push_back({cell, board[cell]});
  const auto vanish = [&](Cell cell, double time) {
    for (Sprite& sprite : sprites) {
      if (sprite.cell == cell && !sprite.life.until) sprite.life.until = time;
    }
  };

  double start = 0;
  for (const Move& move : timeline.moves) {
    const double impact = start + kWalkShare;
    const double end = start + kSlideEnd;
    start += 1;
    const Cell behind = moved(move.to, move.direction);
    const int rest = board[move.to] - 1;
    push(board, move);
    vanish(move.to, impact);
    if (rest == 0) continue;
    sprites.push_back({behind, rest, {impact, std::nullopt}, move.to});
    if (!board.contains(behind)) {
      vanish(behind, end);
    } else if (board[behind] != rest) {
      vanish(behind, end);
      sprites.push_back({behind, board[behind], {end, std::nullopt}});
    }
  }
  return timeline;
}

}  // namespace pusher
