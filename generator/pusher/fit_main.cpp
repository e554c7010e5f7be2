// Fits the weights of the retracing search, and prints solvers/pusher/models.hpp.
//   pusher-fit [BOARDS]
// Run it again after a change to the features or to the generator.
// The search runs on planted boards for as long as it keeps the planted play. After each move the weights shift in
// favour of the planted position, and against a rival drawn by its rank: gradient descent on a softmax.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "generator/pusher/hard_boards.hpp"
#include "solvers/pusher/retrace.hpp"

namespace pusher::retrace {
namespace {

using Vector = std::array<double, kFeatures>;

constexpr std::uint64_t kSeed = 1'000'000'000;  // Far from those of the tests and of the published curve.
constexpr int kBatch = 4;                       // Boards.
constexpr int kRivals = 2;                      // For each move.
constexpr double kFirstStep = 0.03 * kNat;
constexpr double kTemperature = 1.4 * kNat;  // Above 1, since the ranks are surer than they should be.

void add_features(const Retracer& search, std::size_t node, int sign, Vector& sum) {
  sum[search.nodes()[node].choices] += sign;
  Position position = search.position(node);
  while (!position.cleared()) {
    const int row = search::lowest_bit(position.used_rows);
    const Cell cell{row, search::lowest_bit(position.in_row[row])};
    const int height = position.height(cell);
    set_height(position, cell, 0);
    pile_features(position, cell, height, [&](int feature, int count) { sum[feature] += sign * count; });
  }
}

void add_rivals(gavel::Random& random, const Retracer& search, std::size_t planted, Vector& gradient) {
  std::vector<double> running_odds;
  double total = 0;
  for (const Retracer::Node& node : search.nodes()) {
    total += std::exp((search.nodes()[planted].cost - node.cost) / kTemperature);
    running_odds.push_back(total);
  }
  for (int draw = 0; draw < kRivals; ++draw) {
    const double odds = total * random.below(1 << 30) / (1 << 30);
    const std::size_t rival = std::lower_bound(running_odds.begin(), running_odds.end(), odds) - running_odds.begin();
    if (rival == planted) continue;
    add_features(search, planted, 1, gradient);
    add_features(search, rival, -1, gradient);
  }
}

void add_board(gavel::Random& random, const Planted& planted, const Model& model, Vector& gradient) {
  Position position(planted.board);
  position.pusher = planted.answer.start;
  Retracer search(planted.board, model);
  int played = 0;
  for (const char move : planted.answer.moves) {
    // Wider at first, where there is little to go by.
    if (!search.advance(96 + 12000 / (30 + played * played))) return;
    ++played;
    play(position, find_push(position, direction_index(move)));
    const auto& nodes = search.nodes();
    const std::uint64_t key = position.key();
    const auto kept = std::find_if(nodes.begin(), nodes.end(), [&](const auto& node) { return node.key == key; });
    if (kept == nodes.end()) return;
    add_rivals(random, search, kept - nodes.begin(), gradient);
  }
}

// RMSProp, with a step that shrinks to nothing.
Model fit(Manner manner, Kind kind, int most_blocks, int boards) {
  gavel::Random random(kSeed);
  Model model{manner, {}};
  Vector weights{};
  Vector squares{};
  for (int done = 0; done < boards; done += kBatch) {
    Vector gradient{};
    for (int board = 0; board < kBatch; ++board) {
      const Planted planted = plant_hard(random, {kind, kMaxSide, random.between(30, most_blocks)});
      add_board(random, planted, model, gradient);
    }
    const double step = kFirstStep * (boards - done) / boards;
    for (int feature = 0; feature < kFeatures; ++feature) {
      squares[feature] = 0.99 * squares[feature] + 0.01 * gradient[feature] * gradient[feature];
      weights[feature] -= step * gradient[feature] / (std::sqrt(squares[feature]) + 3);
      model.weights[feature] = static_cast<std::int16_t>(std::lround(weights[feature]));
    }
  }
  return model;
}

void print(const char* name, const Model& model) {
  std::printf("inline constexpr Model k%s{Manner::%s, {", name, name);
  for (int feature = 0; feature < kFeatures; ++feature)
    std::printf(feature == 0 ? "%d" : ", %d", model.weights[feature]);
  std::puts("}};\n");
}

void print_models(int boards) {
  std::puts("// Printed by pusher-fit. The weights follow the order of the features in shape.hpp.\n#pragma once\n");
  std::puts("#include \"solvers/pusher/retrace.hpp\"\n\nnamespace pusher::retrace {\n");
  print("Towers", fit(Manner::Towers, Kind::Towers, 220, boards));
  print("ShortWalks", fit(Manner::ShortWalks, Kind::ShortWalks, 130, boards));
  std::puts("}  // namespace pusher::retrace");
}

}  // namespace
}  // namespace pusher::retrace

int main(int argc, char** argv) {
  const int boards = argc > 1 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 8000;
  if (argc > 2 || boards < 1) {
    std::fprintf(stderr, "Usage: %s [BOARDS]\nBoards a model: 8000.\n", argv[0]);
    return 2;
  }
  pusher::retrace::print_models(boards);
}
