// Runs the checker and the visualizer as other judges would.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "checker/pusher/testing.hpp"

namespace pusher {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class PusherPrograms : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
    std::filesystem::create_directory(folder_ + "/feedback");
    write("in", std::string(kSample));
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  void write(const std::string& name, const std::string& text) const {
    ASSERT_TRUE(save_text(folder_ + '/' + name, text));
  }
  std::string read(const std::string& name) const { return file_text(folder_ + '/' + name); }

  // `command` finds the programs in $BIN.
  int shell(const std::string& command) const {
    const int status =
        // NOLINTNEXTLINE(bugprone-command-processor): the lines are this file's own
        std::system(("BIN='" GAVEL_BINARY_DIR "/bin'; cd '" + folder_ + "' && { " + command + "; } 2>stderr").c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  int check(const std::string& output, const std::string& args) const {
    write("out", output);
    return shell("\"$BIN/pusher-checker\" " + args);
  }

 private:
  std::string folder_ = (std::filesystem::temp_directory_path() / "pusher-XXXXXX").string();
};

TEST_F(PusherPrograms, KattisAcceptsAndRejects) {
  EXPECT_EQ(check("4 1 UDU", "in ans feedback/ < out"), 42);
  EXPECT_EQ(check("4 1 UDU", "in ans feedback some flags < out"), 42);
  EXPECT_EQ(check("3 1 UDU", "in ans feedback/ < out"), 43);
  EXPECT_THAT(read("feedback/judgemessage.txt"),
              StartsWith("case 1, move 1 (U): the pile at row 2, column 1 touches the pusher\n\n    0  1  2\n"));
}

TEST_F(PusherPrograms, KattisBlamesAMalformedInput) {
  write("in", "3\n1\n..a\n3\n1\n..\n");
  EXPECT_EQ(check("wrong too", "in ans feedback/ < out"), 3);
  EXPECT_THAT(read("stderr"), StartsWith("line 6: "));
  EXPECT_EQ(read("feedback/judgemessage.txt"), read("stderr"));
  EXPECT_EQ(check("", "absent ans feedback/ < out"), 1);
}

TEST_F(PusherPrograms, TestlibGivesEachVerdict) {
  EXPECT_EQ(check("4 1 UDU", "in out absent"), 0);
  EXPECT_EQ(read("stderr"), "ok 1 board cleared\n");
  EXPECT_EQ(check("4 1 UDU", "in out"), 0);
  EXPECT_EQ(check("4 1 UD", "in out in report"), 1);
  EXPECT_THAT(read("stderr"), StartsWith("wrong answer case 1: 1 block is left"));
  EXPECT_EQ(read("report"), read("stderr"));
  EXPECT_EQ(check("four", "in out in"), 2);
  EXPECT_THAT(read("stderr"), StartsWith("wrong output format case 1: "));
  EXPECT_EQ(check("", "in"), 3);
  write("in", "");
  EXPECT_EQ(check("", "in out in"), 3);
  EXPECT_THAT(read("stderr"), StartsWith("FAIL line 1: "));
}

TEST_F(PusherPrograms, CheckerStreamsAnOutputLargerThanItsMemory) {
  EXPECT_EQ(shell("{ head -c 30000000 /dev/zero | tr '\\0' 0; echo 4 1 UDU; } | (ulimit -v 24000; "
                  "\"$BIN/pusher-checker\" in ans feedback/)"),
            42);
}

TEST_F(PusherPrograms, VisualizerWritesAPicture) {
  EXPECT_EQ(shell("echo 4 1 UU | \"$BIN/pusher-visualizer\" in ans feedback/"), 0);
  EXPECT_THAT(read("feedback/judgeimage.svg"), HasSubstr("move 2 (U)"));
  EXPECT_THAT(read("feedback/judgeimage.svg"), testing::Not(HasSubstr("indefinite")));
  EXPECT_EQ(shell("echo 4 1 UU | \"$BIN/pusher-visualizer\" in ans feedback/ loop"), 0);
  EXPECT_THAT(read("feedback/judgeimage.svg"), HasSubstr("indefinite"));
}

}  // namespace
}  // namespace pusher
