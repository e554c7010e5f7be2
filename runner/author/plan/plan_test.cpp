#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kEchoArguments = "import sys\nprint(*sys.argv[1:])\n";

class Plans : public ::testing::Test {
 protected:
  void SetUp() override {
    play_.write("p/problem.yaml", "problem_format_version: 2025-09\nname: Twice\nlimits: {time_limit: 5}\n");
    play_.write("p/generators/g.py", kEchoArguments);
    play_.write("p/generators/gavel.yaml", "generators: [{program: generators/g.py, args: ['{size}']}]\n");
    play_.write("p/input_validators/v.py",
                "import sys\nsys.exit(42 if int(input()) <= int((sys.argv + [2**31])[1]) else 43)\n");
    play_.write("p/data/sample/1.in", "1\n");
    multiply_by(2);
  }

  void multiply_by(int factor) const {
    play_.write("p/submissions/accepted/a.py", "print(int(input()) * " + std::to_string(factor) + ")\n");
    play_.write("p/data/sample/1.ans", std::to_string(factor) + "\n");
  }

  Finished build() const { return play_.gavel({"build", "./p"}); }
  Finished verify() const { return play_.gavel({"verify", "./p"}); }

  Playground play_;
};

TEST_F(Plans, BuildRedoesOnlyWhatChangedAndVerifyNamesIt) {
  EXPECT_THAT(verify().out, HasSubstr("fault: it has no secret tests"));
  play_.write("p/generators/tests.txt",
              "\xEF\xBB\xBF# tests\r\n\r\none 5  # five\r\n'more/two' generator=generators/g.py \"7\"\r\n");
  const Finished first = build();
  EXPECT_THAT(first.out, HasSubstr("2 made, 0 remade"));
  EXPECT_THAT(first.err, HasSubstr("the reference is submissions/accepted/a.py"));
  EXPECT_EQ(play_.read("p/data/secret/more/two.ans"), "14\n");
  play_.use_own_cache();
  const Finished again = play_.gavel({"build", "./p", "--verbose"});
  EXPECT_THAT(again.out, HasSubstr("2 up to date"));
  EXPECT_THAT(again.err, Not(HasSubstr(".py")));

  play_.write("p/generators/tests.txt", "# as an old Mac ends it\rone 6\r");
  EXPECT_THAT(verify().out, AllOf(HasSubstr("now make otherwise; run gavel build: secret/one\n"),
                                  HasSubstr("no longer lists; run gavel build: secret/more/two\n")));
  multiply_by(3);
  EXPECT_THAT(build().out, HasSubstr("0 made, 1 remade, 1 removed"));
  EXPECT_EQ(play_.read("p/data/secret/one.ans"), "18\n");
  EXPECT_EQ(verify().code, 0);
}

TEST_F(Plans, BuildNeverOverwritesOrRemovesWhatWasMadeByHand) {
  play_.write("p/generators/tests.txt", "mine 5\nedited 6\ndropped 7\n");
  play_.write("p/data/secret/mine.in", "9\n");
  play_.write("p/data/secret/mine.ans", "18\n");
  EXPECT_THAT(build().err, HasSubstr("secret/mine: kept"));
  play_.write("p/data/secret/edited.ans", "12 \n");
  play_.write("p/data/secret/dropped.ans", "14 \n");
  play_.write("p/generators/tests.txt", "mine 5\nedited 8\n");
  EXPECT_EQ(build().code, 0);
  for (const auto& [file, text] :
       {std::pair("mine.in", "9\n"), {"edited.in", "6\n"}, {"edited.ans", "12 \n"}, {"dropped.in", "7\n"}}) {
    EXPECT_EQ(play_.read("p/data/secret/" + std::string(file)), text);
  }
}

// The lock's new line is there, and the file has its old content or its new one.
TEST_F(Plans, AFileThatWasBeingReplacedIsStillGavels) {
  play_.write("p/generators/tests.txt", "a 5\n");
  ASSERT_EQ(build().code, 0);
  const std::string first_lock = play_.read("p/generators/tests.lock");
  multiply_by(3);
  ASSERT_EQ(build().code, 0);
  const std::string both_locks = first_lock + play_.read("p/generators/tests.lock");
  multiply_by(4);
  for (const char* answer : {"10\n", "15\n"}) {
    play_.write("p/generators/tests.lock", both_locks);
    play_.write("p/data/secret/a.ans", answer);
    EXPECT_THAT(build().out, HasSubstr("1 remade"));
    EXPECT_EQ(play_.read("p/data/secret/a.ans"), "20\n");
  }
}

TEST_F(Plans, ABuildThatIsCutShortIsMendedByTheNext) {
  const auto plan = [&](int first) {
    std::string lines;
    for (int test = 0; test < 4; ++test)
      lines += "t" + std::to_string(test) + " " + std::to_string(first + test) + "\n";
    play_.write("p/generators/tests.txt", lines);
  };
  plan(1);
  ASSERT_EQ(build().code, 0);
  for (const int signal : {SIGINT, SIGKILL}) {
    const std::string lock = play_.read("p/generators/tests.lock");
    plan(100);
    Running cut = play_.start({"build", "./p", "-j", "1"});
    ASSERT_TRUE(eventually([&] { return play_.read("p/generators/tests.lock") != lock; }));
    kill(cut.pid(), signal);
    EXPECT_THAT(cut.wait().code, ::testing::AnyOf(0, 128 + signal));
    plan(1);
    EXPECT_THAT(build().err, Not(HasSubstr("by hand")));
    EXPECT_EQ(play_.read("p/generators/tests.lock"), lock);
    EXPECT_EQ(list_folder(play_ / "p/generators").size(), 4U);
  }
}

TEST_F(Plans, GavelsThatWriteAtOnceTakeTurns) {
  play_.write("p/generators/tests.txt", "a 5\n");
  const Words gen{"gen", "./p", "--seed", "1", "--count", "3", "--out", "p/data/secret"};
  std::array runs{play_.start(gen), play_.start({"build", "./p"}), play_.start(gen), play_.start({"build", "./p"})};
  for (Running& run : runs) EXPECT_EQ(run.wait().code, 0);
  EXPECT_THAT(build().out, HasSubstr("0 made, 0 remade, 0 removed, 4 up to date"));
}

TEST_F(Plans, APlainFolderThatLacksPlannedTestsIsNotGradedOnTheRest) {
  write_sum_problem(play_);
  play_.write("sum/generators/input.spec", "a, b: 1..9\n");
  play_.write("sum/generators/tests.txt", "big 1 100\n");
  const Finished run = play_.gavel({"grade", "sum", play_.write("a.py", kSumInPython)});
  EXPECT_EQ(run.code, 2);
  EXPECT_THAT(run.err, HasSubstr("tests.txt:1: the test big is not made yet"));
}

TEST_F(Plans, AFileThatThePlanCopiesOntoItselfStaysMadeByHand) {
  play_.write("p/data/secret/own.in", "9\n");
  play_.write("p/generators/tests.txt", "own input=data/secret/own.in\n");
  ASSERT_EQ(build().code, 0);
  EXPECT_EQ(play_.read("p/data/secret/own.ans"), "18\n");
  play_.write("p/generators/tests.txt", "other 5\n");
  ASSERT_EQ(build().code, 0);
  EXPECT_EQ(play_.read("p/data/secret/own.in"), "9\n");
}

TEST_F(Plans, BuildFollowsNoBrokenLinkAndKeepsATestInALinkedFolder) {
  play_.write("p/generators/tests.txt", "a 5\nlinked/b 6\n");
  fs::create_directories(play_ / "p/data/secret/real");
  fs::create_directory_symlink("real", play_ / "p/data/secret/linked");
  fs::create_symlink(play_ / "outside", play_ / "p/generators/tests.lock");
  ASSERT_EQ(build().code, 0);
  EXPECT_FALSE(fs::exists(play_ / "outside"));
  EXPECT_EQ(play_.read("p/data/secret/a.in"), "5\n");
  EXPECT_EQ(play_.read("p/data/secret/real/b.ans"), "12\n");
}

TEST_F(Plans, GenAddsToAPlanInUtf16) {
  play_.write("p/generators/tests.txt", {"\xFF\xFE"
                                         "a\0 \0"
                                         "5\0\n\0",
                                         10});
  ASSERT_EQ(play_.gavel({"gen", "./p", "--seed", "1", "--size", "7", "--out", "p/data/secret"}).code, 0);
  EXPECT_EQ(play_.read("p/generators/tests.txt"), "a 5\nseed1-g-size7 generator=generators/g.py 7\n");
}

TEST_F(Plans, TestsThatGavelMadeAreNotTakenForThoseOfBapcTools) {
  const auto list = [&](const std::string& tests) {
    play_.write("p/generators/generators.yaml", "data: {secret: {data: [" + tests + "]}}\n");
  };
  list("a: g.py 3");
  ASSERT_EQ(play_.gavel({"gen", "./p", "--seed", "1", "--size", "7", "--out", "p/data/secret"}).code, 0);
  EXPECT_THAT(build().out, HasSubstr("made    secret/1-a\n"));
  list("b: g.py 4");
  EXPECT_THAT(build().out, HasSubstr("1 made, 0 remade, 1 removed"));
  EXPECT_EQ(play_.read("p/data/secret/1-b.ans"), "8\n");
}

TEST_F(Plans, SettingsThatAreOnlyWrittenOtherwiseAreUpToDate) {
  play_.write("p/generators/generators.yaml",
              "data: {secret: {test_group.yaml: {input_validator_args: ['9']}, data: {a: g.py 3}}}\n");
  play_.write("p/data/secret/test_group.yaml", "input_validator_args: ['9']  # n\n");
  EXPECT_THAT(build().err, Not(HasSubstr("kept")));
  play_.write("p/data/secret/test_group.yaml", "input_validator_args: ['8']\n");
  EXPECT_THAT(build().err, HasSubstr("test_group.yaml: kept"));
}

TEST_F(Plans, AGeneratorsEntryCountsForTheCache) {
  play_.write("p/generators/x.py", "print(3)\n");
  play_.write("p/generators/y.py", "print(4)\n");
  for (const auto& [files, input] : {std::pair("x.py, y.py", "3\n"), std::pair("y.py, x.py", "4\n")}) {
    play_.write("p/generators/generators.yaml",
                "generators: {both: [" + std::string(files) + "]}\ndata: {secret: {data: {a: both}}}\n");
    ASSERT_EQ(build().code, 0);
    EXPECT_EQ(play_.read("p/data/secret/a.in"), input);
  }
}

TEST_F(Plans, AFaultInThePlanOrInItsTestsIsNamed) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"a 1\n../b 2\n", "tests.txt:2: '../b' is no name for a test"},
      {"a 1\na 2\n", "tests.txt:2: there is already a test named a"},
      {"a 'x\n", "tests.txt:1: a quote is not closed"},
      {"a input=../../x\n", "tests.txt:1"},
      {"a 99999999999\n", "cannot make the test secret/a: its input is not valid"}};
  for (const auto& [plan, message] : faults) {
    play_.write("p/generators/tests.txt", plan);
    const Finished run = build();
    EXPECT_EQ(run.code, 2) << plan;
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_FALSE(fs::exists(play_ / "p/data/secret/a.in"));
  }
}

TEST_F(Plans, GenAddsToThePlanAndNeverGivesAnInputTwoAnswers) {
  for (const char* folder : {"p/data/secret", "set"}) {
    multiply_by(2);
    const Words gen{"gen", "./p", "--seed", "1", "--size", "7", "--out", folder};
    ASSERT_EQ(play_.gavel(gen).code, 0);
    multiply_by(3);
    ASSERT_EQ(play_.gavel(gen).code, 0);
    const std::string stem = std::string(folder) + "/seed1-g-size7";
    EXPECT_EQ(play_.read(stem + ".ans"), "21\n");
    play_.write(stem + ".ans", "by hand\n");
    EXPECT_THAT(play_.gavel(gen).err, HasSubstr("kept, though the reference now answers"));
    EXPECT_FALSE(fs::exists(play_ / (stem + "-2.in")));
  }
  EXPECT_THAT(play_.read("p/generators/tests.txt"),
              ::testing::EndsWith(".\nseed1-g-size7 generator=generators/g.py 7\n"));
}

TEST_F(Plans, GenIntoAGroupUsesThatGroupsValidatorArguments) {
  play_.write("p/problem.yaml",
              "problem_format_version: 2025-09\nname: Twice\ntype: scoring\nlimits: {time_limit: 5}\n");
  play_.write("p/data/secret/1small/test_group.yaml", "max_score: 30\ninput_validator_args: ['10']\n");
  play_.write("p/data/secret/2large/test_group.yaml", "max_score: 70\ninput_validator_args: ['100']\n");
  const auto gen = [&](const char* size, const char* group) {
    return play_.gavel({"gen", "./p", "--seed", "1", "--size", size, "--out", "p/data/secret/" + std::string(group)})
        .code;
  };
  EXPECT_EQ(gen("5", "1small"), 0);
  EXPECT_EQ(gen("50", "2large"), 0);
  EXPECT_EQ(gen("50", "1small"), 3);
}

TEST_F(Plans, ABapcRepositoryGradesAsItIsClonedAndIsGeneratedOnce) {
  play_.use_own_cache();
  fs::remove(play_ / "p/generators/gavel.yaml");
  play_.write("p/generators/manual/x.in", "4\n");
  play_.write("p/generators/both.py",
              "import sys\nfor ending, text in (('.in', '8'), ('.ans', '16')): print(text, file=open(sys.argv[1] + "
              "ending, 'w'))\n");
  play_.write("p/generators/generators.yaml", R"(solution: /submissions/accepted/a.py
data:
  secret:
    test_group.yaml: {output_validator_args: [float_tolerance, 1e-6]}
    data:
      - random: g.py {seed}
      - typed: {in: "3"}
      - copied: {copy: manual/x}
      - written: both.py {name}
      - some: {generate: "g.py {count}", count: 2}
)");
  play_.write("near.py", "n = int(input())\nprint(2 if n == 1 else n * 2 + 1e-9)\n");
  const Graded graded = grade(play_, {"./p", "near.py"});
  EXPECT_EQ(graded["near.py"].verdict, "AC") << graded["near.py"].message;
  EXPECT_EQ(graded["near.py"].tests.size(), 7U);
  EXPECT_FALSE(fs::exists(play_ / "p/data/secret"));
  EXPECT_THAT(play_.gavel({"grade", "./p", "near.py", "--verbose"}).err, Not(HasSubstr("g.py")));
  EXPECT_EQ(play_.gavel({"stress", "./p", play_.write("wrong.py", "print(2)\n"), "--shrink-seconds", "0"}).code, 1);

  ASSERT_EQ(play_.gavel({"export", "./p", "out"}).code, 0);
  ASSERT_EQ(build().code, 0);
  for (const std::string data : {"p/data/secret/", "out/data/secret/"}) {
    // The SHA-512 of "g.py {seed}", modulo 2^31.
    EXPECT_EQ(play_.read(data + "1-random.in"), "522329072\n");
    EXPECT_EQ(play_.read(data + "4-written.ans"), "16\n");
    EXPECT_EQ(play_.read(data + "6-some-2.ans"), "4\n");
    EXPECT_THAT(play_.read(data + "test_group.yaml"), HasSubstr("float_tolerance"));
  }
}

TEST_F(Plans, AMisspeltKeyOfGeneratorsYamlIsNamed) {
  play_.write("p/generators/generators.yaml", "data:\n  secret:\n    data:\n      - one: {generat: g.py 1}\n");
  EXPECT_THAT(play_.gavel({"list", "./p"}).err, HasSubstr("generators.yaml:4: unknown key 'generat'"));
}

TEST_F(Plans, ANewProblemBuildsAndIsSound) {
  ASSERT_EQ(play_.gavel({"new", "my: problem"}).code, 0);
  EXPECT_THAT(play_.gavel({"build", "my: problem"}).out, HasSubstr("7 made"));
  EXPECT_THAT(play_.gavel({"verify", "my: problem"}).out, HasSubstr("is sound: 0 faults, 0 warnings"));
  EXPECT_EQ(play_.gavel({"new", "my: problem"}).code, 2);
}

}  // namespace
}  // namespace gavel::testing
