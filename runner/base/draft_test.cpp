#include "runner/base/draft.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <thread>

#include "runner/base/error.hpp"
#include "runner/base/temp_folder.hpp"

namespace gavel {
namespace {

using ::testing::ElementsAre;
using ::testing::KilledBySignal;
using ::testing::SizeIs;

class Drafts : public ::testing::Test {
 protected:
  fs::path at(const std::string& name) const { return folder_.path() / name; }
  std::vector<fs::path> entries() const { return list_folder(folder_.path()); }
  std::string read(const std::string& name) const { return read_file(at(name), kib(1)); }

  TempFolder folder_;
};

void die_while_writing(const fs::path& path) {
  write_file(path, "half");
  std::raise(SIGKILL);
}

TEST_F(Drafts, AKillLeavesTheOldFileAndTheNextDraftRemovesTheRest) {
  write_file(at("a"), "old");
  EXPECT_EXIT(Draft(at("a")).replace(at("a"), die_while_writing), KilledBySignal(SIGKILL), "");
  EXPECT_EQ(read("a"), "old");
  EXPECT_THAT(entries(), SizeIs(2));
  Draft(at("b")).write(at("b"), "new");
  EXPECT_THAT(entries(), ElementsAre(at("a"), at("b")));
}

TEST_F(Drafts, OfOneTargetTakeTurns) {
  write_file(at("tally"), "");
  {
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (int turn = 0; turn < 25; ++turn) {
          const Draft draft(at("tally"));
          draft.write(at("tally"), read("tally") + "|");
        }
      });
    }
  }
  EXPECT_THAT(read("tally"), SizeIs(100));
  EXPECT_THAT(entries(), SizeIs(1));
}

TEST_F(Drafts, EntriesThatHadBegunToMoveOutAllArriveAndReplaceNothing) {
  fs::create_directories(at(".gavel-draft-1/outbox"));
  for (const char* name : {".gavel-draft-1/lock", ".gavel-draft-1/outbox/a", ".gavel-draft-1/outbox/b"})
    write_file(at(name), "new");
  write_file(at("a"), "mine");
  remove_abandoned(folder_.path(), kDraftPrefix);
  EXPECT_THAT(entries(), ElementsAre(at("a"), at("b")));
  EXPECT_EQ(read("a") + read("b"), "minenew");
}

TEST_F(Drafts, ALinkOrAFolderThatOnlyHasTheNameOfOneIsLeftAlone) {
  fs::create_directory(at("mine"));
  write_file(at("mine/lock"), "");
  fs::create_directory_symlink("mine", at(".gavel-draft-1"));
  fs::create_directories(at(".gavel-draft-2/notes"));
  remove_abandoned(folder_.path(), kDraftPrefix);
  EXPECT_TRUE(is_file(at("mine/lock")));
  EXPECT_TRUE(is_folder(at(".gavel-draft-2/notes")));
}

TEST_F(Drafts, ANewFolderAppearsWholeOrNotAtAll) {
  fs::create_directory(at("empty"));
  for (const std::string name : {"empty", "new"}) {
    EXPECT_EXIT(write_new_folder(at(name), [](const fs::path& path) { die_while_writing(path / "a"); }),
                KilledBySignal(SIGKILL), "");
    EXPECT_FALSE(fs::exists(at(name + "/a")));
    const Maker fill = [](const fs::path& path) { write_file(path / "a", "whole"); };
    write_new_folder(at(name), fill);
    EXPECT_THAT(list_folder(at(name)), ElementsAre(at(name + "/a")));
    EXPECT_THROW(write_new_folder(at(name), fill), InputError);
  }
  EXPECT_THAT(entries(), SizeIs(2));
}

}  // namespace
}  // namespace gavel
