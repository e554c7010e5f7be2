#include "generator/pusher/profiles.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "checker/pusher/testing.hpp"
#include "generator/common/testing.hpp"
#include "generator/pusher/survey.hpp"
#include "generator/pusher/testing.hpp"

namespace pusher {
namespace {

std::vector<gavel::Profile> all_profiles() {
  std::vector<gavel::Profile> profiles = fair_profiles();
  profiles.insert(profiles.end(), hard_profiles().begin(), hard_profiles().end());
  return profiles;
}

std::vector<Board> boards_of(std::string_view name, std::initializer_list<int> sizes = {1, 2, 4, 8, 15, 24},
                             int seeds = 8) {
  std::vector<Board> boards;
  for (const gavel::Profile& profile : all_profiles()) {
    for (int seed = 0; seed < seeds && profile.name == name; ++seed) {
      for (const int size : sizes) {
        for (const Board& board : read_boards(gavel::generate_input(profile, seed, size))) boards.push_back(board);
      }
    }
  }
  EXPECT_FALSE(boards.empty()) << name;
  return boards;
}

TEST(PusherProfiles, MakeValidInputsWithRightPlantedAnswers) {
  for (const gavel::Profile& profile : all_profiles()) {
    for (int size = 1; size <= 32; ++size) {
      gavel::Random random(size);
      const gavel::Generated file = profile.generate(random, size);
      gavel::StrictReader reader(file.input);
      EXPECT_NO_THROW(validate_input(reader)) << file.input;
      EXPECT_EQ(judge_text(file.input, file.answer).reason, "") << file.input;
    }
  }
}

TEST(PusherProfiles, MakeFairFiles) {
  for (const gavel::Profile& profile : fair_profiles()) {
    for (const int size : {1, 3, 6, 10, 15, 22, 45}) {
      const std::string input = gavel::generate_input(profile, size, size);
      EXPECT_THAT(fair_nodes(read_boards(input)), testing::AllOf(testing::Gt(0), testing::Le(kFairNodes))) << input;
    }
  }
}

TEST(PusherProfiles, SurveyCountsTheSameTreeAsANaiveWalk) {
  for (const Board& board : boards_of("mixed")) EXPECT_EQ(survey(board, kFairNodes).nodes, whole_tree(board).nodes);
}

TEST(PusherProfiles, StartAtTheSmallestBoards) {
  for (const Board& board : boards_of("mixed", {1})) EXPECT_EQ(board.heights.size(), 3U);
}

TEST(PusherProfiles, ForceEdgePushes) {
  for (const auto& [name, side] :
       {std::pair{"edge-up", 'U'}, {"edge-down", 'D'}, {"edge-left", 'L'}, {"edge-right", 'R'}}) {
    const auto keeps_piles = [letter = side](const Board& now, const Move& move) {
      return move.direction.letter != letter || now[move.to] == 1 || now.contains(moved(move.to, move.direction));
    };
    for (const Board& board : boards_of(name))
      EXPECT_FALSE(whole_tree(board, keeps_piles).solvable) << format_boards({board});
  }
}

TEST(PusherProfiles, ForceMerges) {
  const auto never_merges = [](const Board& now, const Move& move) { return merged_height(now, move) == 0; };
  for (const Board& board : boards_of("merge"))
    EXPECT_FALSE(whole_tree(board, never_merges).solvable) << format_boards({board});
  for (const Board& board : boards_of("overflow"))
    EXPECT_FALSE(whole_tree(board, stays_within_26).solvable) << format_boards({board});
}

TEST(PusherProfiles, ForceAStartOnTheBorder) {
  for (const Board& board : boards_of("start")) {
    Tree inner;
    for (const Cell cell : all_cells(board)) {
      const bool inside =
          board.contains({cell.row - 1, cell.column - 1}) && board.contains({cell.row + 1, cell.column + 1});
      if (inside && board[cell] == 0) walk_from(board, cell, {}, inner);
    }
    EXPECT_FALSE(inner.solvable) << format_boards({board});
  }
}

TEST(PusherProfiles, MakeLinesInBothDirections) {
  std::set<bool> horizontal;
  for (const Board& board : boards_of("line")) {
    EXPECT_EQ(std::min(board.rows, board.columns), 1);
    horizontal.insert(board.rows == 1);
  }
  EXPECT_EQ(horizontal.size(), 2U);
}

TEST(PusherProfiles, PlantTheStatedBlocksInsideAnEmptyBorder) {
  for (const char* name : {"scattered", "stacked"}) {
    for (const auto& [size, blocks] : {std::pair{20, 40}, {80, 250}, {100, 320}}) {
      const Board board = boards_of(name, {size}, 1).front();
      EXPECT_EQ(count_blocks(board), blocks);
      for (const Cell pile : pile_cells(board)) {
        EXPECT_GT(std::min(pile.row, pile.column), 0);
        EXPECT_LT(std::max(pile.row, pile.column), kMaxSide - 1);
      }
    }
  }
}

// A published seed must keep its meaning, on every platform.
TEST(PusherProfiles, KeepTheirBytes) {
  const std::map<std::string_view, std::uint64_t> pinned{
      {"border", 0xb2280e6429d0a0ae},    {"crowded", 0xc83b3afaa6438c59},    {"edge-down", 0x8b939d74b51d1fc4},
      {"edge-left", 0x9cbc09bbef311c1a}, {"edge-right", 0xea06b2b165d3736c}, {"edge-up", 0x1acbe6f7dc24129d},
      {"line", 0xf9bbdb5177913b55},      {"long", 0x8968a253294ff062},       {"loose", 0x8925377660170837},
      {"many", 0x302a0e903e61b674},      {"merge", 0x7a45a163ed8732ca},      {"merged", 0xd152239fd4db6d1a},
      {"mixed", 0x1899c14227b5626f},     {"overflow", 0xd467586f01a6d01b},   {"scattered", 0x31701968b57aba72},
      {"stacked", 0xd6d35c15e2c507ae},   {"start", 0xc0a2a1af5ccbbef2},      {"tall", 0x4f9cdae4910c0a64},
      {"tower", 0xc93f3b672328ee20},
  };
  std::map<std::string_view, std::uint64_t> found;
  for (const gavel::Profile& profile : all_profiles()) found[profile.name] = gavel::fingerprint(profile);
  EXPECT_EQ(found, pinned);
}

}  // namespace
}  // namespace pusher
