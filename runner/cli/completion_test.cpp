#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/base/text.hpp"
#include "runner/testing/playground.hpp"

namespace gavel::testing {
namespace {

using ::testing::Contains;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::UnorderedElementsAre;

constexpr const char* kLibrary = "/usr/share/bash-completion/bash_completion";

// A real shell, since bash-completion takes quoted names apart only under readline. Ctrl-T stands for Tab, and
// the wrapper keeps what it offered.
constexpr const char* kStartUp = R"(
source ./completion
keep() { _gavel; printf '%s\n' "${COMPREPLY[@]}" >../offered; }
complete -F keep gavel
bind 'set disable-completion off'
bind '"\C-t": complete'
unset HISTFILE
cd files
)";

class Completion : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!is_file(kLibrary)) GTEST_SKIP() << "bash-completion is not installed";
    playground_.write("completion", playground_.gavel({"--bash-completion"}).out);
    playground_.write("start-up", std::string("source ") + kLibrary + kStartUp);
    for (const char* file : {"my class/a b.cpp", "my set.zip", "my notes.txt", "solution.cpp", "at 9:30.cpp"}) {
      playground_.write(std::string("files/") + file, "");
    }
    playground_.environment["INPUTRC"] = "/dev/null";
  }

  Words offered(const std::string& typed) const {
    fs::remove(playground_ / "offered");
    // Without a terminal of its own, an interactive shell would reach for the one that runs the tests.
    playground_.start_program({"setsid", "--wait", "bash", "--rcfile", "start-up", "-i"}, "gavel " + typed + "\x14\x15")
        .wait();
    Words words = split(playground_.read("offered"), '\n');
    std::erase(words, "");
    std::ranges::sort(words);
    words.erase(std::unique(words.begin(), words.end()), words.end());
    return words;
  }

  Playground playground_;
};

TEST_F(Completion, OffersCommands) {
  EXPECT_THAT(offered("g"), UnorderedElementsAre("gen", "grade"));
  EXPECT_THAT(offered("help st"), UnorderedElementsAre("stress"));
  EXPECT_THAT(offered("--v"), UnorderedElementsAre("--version"));
  EXPECT_THAT(offered("nonsense "), IsEmpty());
}

TEST_F(Completion, OffersEachCommandsOwnOptions) {
  EXPECT_THAT(offered("stress --se"), UnorderedElementsAre("--seconds", "--seed"));
  EXPECT_THAT(offered("gen pusher --se"), UnorderedElementsAre("--seed"));
  EXPECT_THAT(offered("grade --se"), IsEmpty());
  EXPECT_THAT(offered("cache "), UnorderedElementsAre("--clear", "--help", "--quiet", "--verbose"));
  EXPECT_THAT(offered("gen pusher "), Contains("--seed"));
  EXPECT_THAT(offered("grade pusher -- --j"), IsEmpty());
}

TEST_F(Completion, OffersValues) {
  EXPECT_THAT(offered("export --format "), UnorderedElementsAre("2025-09", "legacy", "plain"));
  EXPECT_THAT(offered("export --format=l"), UnorderedElementsAre("legacy"));
  EXPECT_THAT(offered("check --checker-convention "), IsSupersetOf({"kattis", "testlib", "cms"}));
  EXPECT_THAT(offered("grade -j "), IsEmpty());
  EXPECT_THAT(offered("grade --checker s"), UnorderedElementsAre("solution.cpp"));
  EXPECT_THAT(offered("gen --out "), UnorderedElementsAre("my class"));
}

TEST_F(Completion, OffersProfilesThatTheProblemHas) {
  const Words profiles = offered("gen --seed 1 sokoban --profile ");
  ASSERT_GT(profiles.size(), 1U);
  for (const std::string& profile : profiles) {
    EXPECT_EQ(playground_.gavel({"gen", "sokoban", "--seed", "1", "--profile", profile}).code, 0) << profile;
  }
  EXPECT_THAT(offered("gen ./other --profile "), IsEmpty());
}

TEST_F(Completion, OffersProblemsWhereOneBelongs) {
  EXPECT_THAT(offered("grade "), IsSupersetOf({"linkgame", "pusher", "sokoban", "my class", "my set.zip"}));
  EXPECT_THAT(offered("gen so"), UnorderedElementsAre("sokoban"));
  // A program alone stands for the tests beside it.
  EXPECT_THAT(offered("grade so"), UnorderedElementsAre("sokoban", "solution.cpp"));
  EXPECT_THAT(offered("grade -j 2 --rejudge --csv=a:b --json a:b sok"), UnorderedElementsAre("sokoban"));
  EXPECT_THAT(offered("grade pusher,linkgame,s"), UnorderedElementsAre("pusher,linkgame,sokoban"));
  EXPECT_THAT(offered("stress so"), UnorderedElementsAre("sokoban", "solution.cpp"));
  EXPECT_THAT(offered("grade pusher a.cpp b.cpp so"), UnorderedElementsAre("solution.cpp"));
}

TEST_F(Completion, CopesWithSpacesAndColons) {
  EXPECT_THAT(offered("gen my\\ "), UnorderedElementsAre("my class", "my set.zip"));
  EXPECT_THAT(offered("grade my\\ "), UnorderedElementsAre("my class", "my notes.txt", "my set.zip"));
  EXPECT_THAT(offered("grade my\\ set.zip my\\ class/"), UnorderedElementsAre("my class/a b.cpp"));
  EXPECT_THAT(offered("solve 'my set.zip' 'my n"), UnorderedElementsAre("my notes.txt"));
  EXPECT_THAT(offered("grade pusher at\\ 9:"), UnorderedElementsAre("30.cpp"));
  EXPECT_THAT(offered("grade pusher at\\ 9\\:"), UnorderedElementsAre("at 9:30.cpp"));
}

TEST_F(Completion, RunsNothingThatWasTyped) {
  for (const char* typed : {"'$(touch ran)' ", "gen '$(touch ran)' --profile ", "gen --a'$(touch ran)' x"}) {
    offered(typed);
    EXPECT_FALSE(fs::exists(playground_ / "files/ran")) << typed;
  }
}

}  // namespace
}  // namespace gavel::testing
