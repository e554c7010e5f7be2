// What the statements of the two built packages promise about their data.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "checker/pusher/testing.hpp"
#include "generator/common/testing.hpp"
#include "generator/pusher/profiles.hpp"
#include "generator/pusher/survey.hpp"
#include "generator/pusher/testing.hpp"

namespace pusher {
namespace {

std::string in_packages(const std::string& path) { return GAVEL_BINARY_DIR "/share/gavel/problems/" + path; }

std::map<std::string, std::vector<Board>> inputs_under(const std::string& folder) {
  std::map<std::string, std::vector<Board>> inputs;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(in_packages(folder))) {
    if (entry.path().extension() == ".in") inputs[entry.path()] = load_cases(entry.path()).boards;
  }
  EXPECT_FALSE(inputs.empty()) << folder;
  return inputs;
}

TEST(PusherPackage, EveryTestIsFair) {
  for (const char* folder : {"pusher/data/sample", "pusher/data/secret"}) {
    for (const auto& [path, boards] : inputs_under(folder)) {
      EXPECT_THAT(fair_nodes(boards), testing::AllOf(testing::Gt(0), testing::Le(kFairNodes))) << path;
    }
  }
}

TEST(PusherPackage, ForcesEveryFeatureAndReachesTheLimits) {
  Features forced = 0;
  Features forced_at_full_size = 0;
  int longest = 0;
  std::set<std::pair<int, int>> shapes;
  for (const auto& [path, boards] : inputs_under("pusher/data/secret")) {
    for (const Board& board : boards) {
      const Survey found = survey(board, kFairNodes);
      forced |= found.forced;
      if (board.rows == kMaxSide && board.columns == kMaxSide) forced_at_full_size |= found.forced;
      longest = std::max(longest, found.shortest);
      shapes.insert({board.rows, board.columns});
    }
  }
  EXPECT_EQ(forced, kMergesPast26 - 1);
  EXPECT_EQ(forced_at_full_size, kMergesPast26 - 1);
  EXPECT_GT(longest, 128);
  EXPECT_THAT(shapes, testing::IsSupersetOf({std::pair{1, 3}, {3, 1}, {1, 25}, {25, 1}}));
}

TEST(PusherPackage, HardGroupsKeepToTheirBlocksAndSomeTestsNeedAMergePast26) {
  int overflowing_tests = 0;
  for (const auto& [group, most] : {std::pair{"1-up-to-50", 50},
                                    {"2-up-to-110", 110},
                                    {"3-up-to-180", 180},
                                    {"4-up-to-250", 250},
                                    {"5-up-to-320", 320}}) {
    for (const auto& [path, boards] : inputs_under(std::string("pusherhard/data/secret/") + group)) {
      for (const Board& board : boards) EXPECT_LE(count_blocks(board), most) << path;
      const Survey found = survey(boards.front(), kFairNodes);
      if (found.nodes <= kFairNodes && found.forces(kMergesPast26)) ++overflowing_tests;
    }
  }
  EXPECT_GE(overflowing_tests, 2);
}

TEST(PusherPackage, CommittedAnswersAndOutputsGetTheirVerdicts) {
  for (const std::string package : {"pusher", "pusherhard"}) {
    for (const std::string folder : {"sample", "secret", "valid_output", "invalid_output"}) {
      for (const auto& [path, boards] : inputs_under(package + "/data/" + folder)) {
        const std::string stem = path.substr(0, path.size() - 2);
        EXPECT_EQ(judge_text(file_text(path), file_text(stem + "ans")).reason, "") << path;
        if (!folder.ends_with("_output")) continue;
        EXPECT_EQ(judge_text(file_text(path), file_text(stem + "out")).fault == Fault::None, folder == "valid_output")
            << path;
      }
    }
  }
}

TEST(PusherPackage, ListsEveryProfile) {
  EXPECT_EQ(gavel::profiles_missing_from(in_packages("pusher/generators/gavel.yaml"), fair_profiles()), "");
  EXPECT_EQ(gavel::profiles_missing_from(in_packages("pusherhard/generators/gavel.yaml"), hard_profiles()), "");
}

}  // namespace
}  // namespace pusher
