#include "checker/pusher/picture.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "checker/pusher/svg.hpp"
#include "checker/pusher/timeline.hpp"

namespace pusher {
namespace {

using svg::element;
using svg::number;
using svg::Point;

constexpr double kCell = 32;
constexpr double kPadding = 20;
constexpr double kHeader = 40;
constexpr double kGutter = 42;  // Around the board, for its numbers and for what falls off it.
constexpr double kLineHeight = 20;
constexpr double kLetterWidth = 8;  // Generous, since the font is the viewer's.

// The card is opaque, so it reads on any page, and it follows the viewer's colour scheme where that is known.
constexpr std::string_view kStyle = R"(
text{font:14px system-ui,'Segoe UI',Helvetica,Arial,sans-serif;fill:#1e293b}
.card{fill:#fff;stroke:#cbd5e1}.floor{fill:#f1f5f9;stroke:#94a3b8}.grid{stroke:#dbe2ea}
.title{font-size:16px;font-weight:700}.status{text-anchor:end;fill:#64748b}
.axis{font-size:11px;text-anchor:middle;fill:#64748b}
.count{font-weight:700;text-anchor:middle;fill:#fff}
.trail{fill:none;stroke:#f59e0b;stroke-width:4;stroke-linecap:round;opacity:.35}
.mark{fill:none;stroke:#dc2626;stroke-width:3;stroke-linecap:round;stroke-linejoin:round}
.bad{fill:#dc2626;font-weight:600}.good{fill:#15803d;font-weight:600}
@media(prefers-color-scheme:dark){
text{fill:#e2e8f0}.card{fill:#0f172a;stroke:#334155}.floor{fill:#1e293b;stroke:#64748b}.grid{stroke:#2e3c52}
.status,.axis{fill:#94a3b8}.mark{stroke:#f87171}.bad{fill:#f87171}.good{fill:#4ade80}}
)";

// In the board's coordinates, which start at its top left corner.
Point centre(Cell cell) { return {(cell.column + 0.5) * kCell, (cell.row + 0.5) * kCell}; }

Point shifted(Point point, Direction direction, double distance) {
  return {point.x + direction.columns * distance, point.y + direction.rows * distance};
}

std::string text_at(Point point, const std::string& style, const std::string& text) {
  return element("text", {{"class", style}, {"x", number(point.x)}, {"y", number(point.y)}}, svg::escaped(text));
}

std::string placed_at(Point point, const std::string& content) {
  return element("g", {{"transform", "translate(" + svg::pair(point) + ')'}}, content);
}

std::string segment(Point from, Point to) { return 'M' + svg::pair(from) + 'L' + svg::pair(to); }

std::string draw_floor(const Board& board) {
  const Point size{board.columns * kCell, board.rows * kCell};
  std::string lines;
  std::string numbers;
  for (int row = 0; row < board.rows; ++row) {
    if (row > 0) lines += segment({0, row * kCell}, {size.x, row * kCell});
    numbers += text_at({-12, centre({row, 0}).y + 4}, "axis", std::to_string(row));
  }
  for (int column = 0; column < board.columns; ++column) {
    if (column > 0) lines += segment({column * kCell, 0}, {column * kCell, size.y});
    numbers += text_at({centre({0, column}).x, -8}, "axis", std::to_string(column));
  }
  return element("rect", {{"class", "floor"}, {"width", number(size.x)}, {"height", number(size.y)}, {"rx", "4"}}) +
         element("path", {{"class", "grid"}, {"d", lines}}) + '\n' + numbers + '\n';
}

std::string pile_colour(int height) {
  if (height == 1) return "#0d9488";
  if (height <= 3) return "#0284c7";
  return height <= 9 ? "#4f46e5" : "#9333ea";
}

std::string draw_pile(const svg::Clock& clock, const Sprite& sprite) {
  std::string label = std::to_string(sprite.height);
  if (sprite.height >= 1000) label = std::to_string(sprite.height / 1000) + 'k';
  const std::string shape = element("rect", {{"x", "-13"},
                                             {"y", "-13"},
                                             {"width", "26"},
                                             {"height", "26"},
                                             {"rx", "6"},
                                             {"fill", pile_colour(sprite.height)}}) +
                            text_at({0, 5}, "count", label);
  std::vector<svg::Waypoint> path{{0, centre(sprite.cell)}};
  if (sprite.slides_from) {
    path = {{*sprite.life.from, centre(*sprite.slides_from)},
            {*sprite.life.from + kSlideEnd - kWalkShare, centre(sprite.cell)}};
  }
  return svg::shown_during(clock, sprite.life, svg::moved_along(clock, path, shape));
}

// Only the latest moves leave a trail: all of them would hide the board.
std::string draw_trail(const svg::Clock& clock, const std::vector<Move>& moves) {
  constexpr std::size_t kTrailMoves = 6;
  std::string text;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    Lifetime life{index + kWalkShare, std::nullopt};
    if (index + kTrailMoves < moves.size()) life.until = index + kTrailMoves + kWalkShare;
    const std::string line = segment(centre(moves[index].from), centre(moves[index].to));
    text += svg::shown_during(clock, life, element("path", {{"class", "trail"}, {"d", line}}));
  }
  return text;
}

std::string draw_pusher(const svg::Clock& clock, const Timeline& timeline, const Judgement& judgement) {
  if (!judgement.start) return "";
  const Point last = centre(*judgement.pusher());
  std::vector<svg::Waypoint> path;
  double time = 0;
  for (const Move& move : timeline.moves) {
    path.push_back({time, centre(move.from)});
    path.push_back({time + kWalkShare, centre(move.to)});
    time += 1;
  }
  path.push_back({time, last});
  if (judgement.illegal_move) {
    path.push_back({time + 0.4, shifted(last, judgement.illegal_move->direction, kCell / 4)});
    path.push_back({time + 0.8, last});
  }
  const std::string face = R"(<circle r="11" fill="#fbbf24" stroke="#b45309" stroke-width="2"/>)"
                           R"(<path d="M-4-3v3M4-3v3" stroke="#451a03" stroke-width="2.5" stroke-linecap="round"/>)";
  return svg::moved_along(clock, path, face) + '\n';
}

std::string ring(Cell cell) {
  return placed_at(centre(cell), R"(<rect class="mark" x="-16" y="-16" width="32" height="32" rx="8"/>)");
}

std::string draw_illegal_move(const Move& move) {
  const Direction ahead = move.direction;
  if (move.outcome == Outcome::TouchesPile) {
    const Direction side{ahead.letter, ahead.columns, ahead.rows};
    const Point base = shifted(centre(move.from), ahead, 11);
    const std::string arrow =
        segment(shifted(base, side, 7), shifted(base, ahead, 11)) + 'L' + svg::pair(shifted(base, side, -7)) + 'Z';
    return ring(move.to) + element("path", {{"class", "bad"}, {"stroke", "#fff"}, {"d", arrow}});
  }
  const Point outside = shifted(centre(move.to), ahead, kCell + 14);
  const std::string line = segment(shifted(centre(move.from), ahead, 16), shifted(outside, ahead, -12));
  return element("path", {{"class", "mark"}, {"stroke-dasharray", "2 7"}, {"d", line}}) +
         placed_at(outside, R"(<path class="mark" d="M-6-6 6 6M6-6-6 6"/>)");
}

std::string draw_fault(const Judgement& judgement) {
  if (judgement.illegal_move) return draw_illegal_move(*judgement.illegal_move);
  if (judgement.fault == Fault::StartOnPile) return ring(*judgement.start);
  std::string rings;
  if (judgement.fault == Fault::BlocksLeft) {
    for (const Cell cell : pile_cells(judgement.board)) rings += ring(cell);
  }
  return rings;
}

std::string move_name(std::size_t index, const Move& move) {
  return "move " + std::to_string(index + 1) + " (" + move.direction.letter + ')';
}

// The number and letter of the move being played.
std::string draw_status(const svg::Clock& clock, const Timeline& timeline, const Judgement& judgement, Point at) {
  std::vector<Move> moves = timeline.moves;
  if (judgement.illegal_move) moves.push_back(*judgement.illegal_move);
  std::string text;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    Lifetime life{index, std::nullopt};
    if (index + 1 < moves.size()) life.until = index + 1;
    const std::string label = move_name(timeline.skipped + index, moves[index]);
    text += svg::shown_during(clock, life, text_at(at, "status", label));
  }
  return text;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  while (text.size() > width) {
    const std::size_t space = text.rfind(' ', width);
    lines.emplace_back(text.substr(0, std::min(space, width)));
    text.remove_prefix(space == std::string_view::npos ? width : space + 1);
  }
  lines.emplace_back(text);
  return lines;
}

svg::Clock clock_for(const Judgement& judgement) {
  const auto moves = static_cast<double>(moves_shown(judgement));
  svg::Clock clock;
  clock.lead_in = 0.8;
  clock.per_move = std::clamp(12 / (moves + 1), 0.08, 0.6);
  clock.total = clock.lead_in + (moves + 1) * clock.per_move + 4;
  return clock;
}

}  // namespace

std::string draw_replay(const Board& board, const Judgement& judgement, bool loops) {
  const Timeline timeline = make_timeline(board, judgement);
  const double moves = static_cast<double>(timeline.moves.size());
  svg::Clock clock = clock_for(judgement);
  clock.loops = loops;
  const Lifetime ending{moves + (judgement.illegal_move ? 0.4 : 0), std::nullopt};

  const bool right = judgement.fault == Fault::None;
  const std::string verdict = right ? "cleared in " + counted(judgement.moves.size(), "move") : judgement.reason;
  const double width = std::max(420.0, board.columns * kCell + 2 * kGutter);
  const double caption_top = kHeader + board.rows * kCell + 2 * kGutter;
  std::string caption;
  double height = caption_top + kPadding;
  for (const std::string& line : wrapped(verdict, static_cast<std::size_t>((width - 2 * kPadding) / kLetterWidth))) {
    caption += text_at({kPadding, height - 4}, right ? "good" : "bad", line);
    height += kLineHeight;
  }

  std::string scene = draw_floor(board) + draw_trail(clock, timeline.moves);
  for (const Sprite& sprite : timeline.sprites) scene += draw_pile(clock, sprite);
  scene += draw_pusher(clock, timeline, judgement);
  scene += svg::shown_during(clock, ending, draw_fault(judgement));

  const std::string content = element("title", {}, svg::escaped(verdict)) + element("style", {}, std::string(kStyle)) +
                              '\n' +
                              element("rect", {{"class", "card"},
                                               {"x", ".5"},
                                               {"y", ".5"},
                                               {"width", number(width - 1)},
                                               {"height", number(height - 1)},
                                               {"rx", "12"}}) +
                              text_at({kPadding, 32}, "title", "Case " + std::to_string(judgement.case_index + 1)) +
                              '\n' + draw_status(clock, timeline, judgement, {width - kPadding, 32}) +
                              placed_at({(width - board.columns * kCell) / 2, kHeader + kGutter}, scene) + '\n' +
                              svg::shown_during(clock, ending, caption);
  return element("svg",
                 {{"xmlns", "http://www.w3.org/2000/svg"},
                  {"role", "img"},
                  {"width", number(width)},
                  {"height", number(height)},
                  {"viewBox", "0 0 " + svg::pair({width, height})}},
                 content) +
         '\n';
}

std::string list_steps(const Judgement& judgement) {
  const svg::Clock clock = clock_for(judgement);
  std::string text;
  double moves_done = 0;
  const auto add = [&](const std::string& place, const std::string& label) {
    text += number(clock.lead_in + (moves_done - 1 + kAtRest) * clock.per_move) + ' ' + place + ' ' + label + '\n';
    moves_done += 1;
  };
  const auto move_place = [&](std::size_t index) {
    return place_text(Spot{judgement.first_move.line, judgement.first_move.column + index});
  };
  const std::size_t skipped = judgement.moves.size() - moves_shown(judgement);
  if (skipped > 0) {
    add(move_place(skipped - 1), move_name(skipped - 1, judgement.moves[skipped - 1]));
  } else {
    add(judgement.start ? place_text(judgement.start_place) : "-", "the start");
  }
  for (std::size_t index = skipped; index < judgement.moves.size(); ++index) {
    add(move_place(index), move_name(index, judgement.moves[index]));
  }
  if (judgement.fault == Fault::None) {
    add("-", "the board is clear");
  } else {
    add(place_text(judgement.fault_place),
        judgement.illegal_move ? move_name(judgement.moves.size(), *judgement.illegal_move) + " is illegal"
                               : "the fault");
  }
  return text;
}

}  // namespace pusher
