#include "generator/pusher/shrinker.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <tuple>

#include "checker/pusher/testing.hpp"
#include "generator/common/testing.hpp"
#include "generator/pusher/profiles.hpp"
#include "generator/pusher/survey.hpp"
#include "generator/pusher/testing.hpp"
#include "solvers/pusher/reference.hpp"

namespace pusher {
namespace {

std::string input_from(std::string_view name, int seed, int size) {
  return gavel::generate_input(gavel::profile_named(name, fair_profiles()), seed, size);
}

// Cases, cells, blocks.
std::tuple<std::size_t, std::size_t, int> measure(const std::string& input) {
  std::tuple<std::size_t, std::size_t, int> total;
  for (const Board& board : read_boards(input)) {
    std::get<0>(total) += 1;
    std::get<1>(total) += board.heights.size();
    std::get<2>(total) += count_blocks(board);
  }
  return total;
}

// The cells that are left once an input has been shrunk for a search that makes only `allowed` moves.
std::size_t shrunk_cells(const std::string& input, const Allowed& allowed) {
  const auto fails = [&](const std::string& text) {
    const std::vector<Board> boards = read_boards(text);
    return std::any_of(boards.begin(), boards.end(),
                       [&](const Board& board) { return !whole_tree(board, allowed).solvable; });
  };
  EXPECT_TRUE(fails(input));
  return std::get<1>(measure(gavel::shrink_fully(input, shrink_fair, fails).input));
}

TEST(PusherShrinker, OffersOnlySimplerFairInputs) {
  for (const char* name : {"mixed", "tall", "many"}) {
    for (int seed = 0; seed < 4; ++seed) {
      const std::string input = input_from(name, seed, 10);
      std::size_t index = 0;
      for (; const auto candidate = shrink_fair(input, index); ++index) {
        gavel::StrictReader reader(*candidate);
        EXPECT_NO_THROW(validate_input(reader)) << *candidate;
        EXPECT_LT(measure(*candidate), measure(input));
        EXPECT_GT(fair_nodes(read_boards(*candidate)), 0) << *candidate;
      }
      EXPECT_GT(index, 0U) << input;
    }
  }
}

TEST(PusherShrinker, LeavesMergesPast26ToTheHardShrinker) {
  const auto offers = [](gavel::Shrink shrink) {
    for (std::size_t index = 0; const auto candidate = shrink(input_of("zz...a"), index); ++index) {
      if (*candidate == input_of("zz..a")) return true;
    }
    return false;
  };
  EXPECT_FALSE(offers(shrink_fair));
  EXPECT_TRUE(offers(shrink_hard));
}

TEST(PusherShrinker, OffersNoLargeSearchTree) {
  const std::string input = gavel::generate_input(hard_profiles().front(), 1, 20);
  ASSERT_GT(survey(read_boards(input).front(), kFairNodes).nodes, kFairNodes);
  std::size_t index = 0;
  for (; const auto candidate = shrink_fair(input, index); index += 4) {
    EXPECT_LE(survey(read_boards(*candidate).front(), kFairNodes).nodes, kFairNodes);
  }
  EXPECT_GT(index, 0U);
}

TEST(PusherShrinker, HasNothingBelowTheSmallestBoard) { EXPECT_FALSE(shrink_fair(input_of("..a"), 0)); }

TEST(PusherShrinker, EndsTypicalMistakesOnADozenCells) {
  const auto never_spills = [](const Board& now, const Move& move) {
    return now[move.to] == 1 || now.contains(moved(move.to, move.direction));
  };
  const auto never_merges = [](const Board& now, const Move& move) { return merged_height(now, move) == 0; };
  std::size_t merge_cells = 0;
  for (int seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(shrunk_cells(input_from("edge-left", seed, 25), never_spills), 3U);
    merge_cells += shrunk_cells(input_from("merge", seed, 25), never_merges);
  }
  EXPECT_LE(merge_cells, 10 * 15U);
}

TEST(PusherShrinker, CutsAHardBoardDown) {
  const auto has_ten_blocks = [](const std::string& text) { return std::get<2>(measure(text)) >= 10; };
  const std::string shrunk =
      gavel::shrink_fully(gavel::generate_input(hard_profiles().front(), 1, 80), shrink_hard, has_ten_blocks).input;
  EXPECT_EQ(std::get<2>(measure(shrunk)), 10);
  EXPECT_TRUE(solve_reference(read_boards(shrunk).front()));
}

}  // namespace
}  // namespace pusher
