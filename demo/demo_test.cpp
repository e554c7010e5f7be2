#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

TEST(Demo, ShowsEveryVerdictWithAReason) {
  const Graded graded = grade(Playground(), {"pusher,linkgame,sokoban", GAVEL_BINARY_DIR "/demo/class", "--languages",
                                             GAVEL_SOURCE_DIR "/demo/languages.yaml"});
  std::multiset<std::string> verdicts;
  for (const GradedSubmission& submission : graded.submissions) {
    verdicts.insert(submission.verdict);
    EXPECT_EQ(submission.message.empty(), submission.verdict == "AC") << submission.path;
  }
  EXPECT_THAT(verdicts, ::testing::ElementsAre("AC", "AC", "AC", "AC", "AC", "AC", "CE", "JE", "MLE", "OLE", "RTE",
                                               "TLE", "WA", "WA", "WA"));
}

}  // namespace
}  // namespace gavel::testing
