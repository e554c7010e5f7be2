// Problems for which the outputs themselves are handed in.

#include "runner/testing/packages_fixture.hpp"
#include "runner/testing/packing.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

class OutputOnly : public Packages {
 protected:
  // The answers are 0, 1 and 1, and are worth 20, 30 and 50.
  OutputOnly() {
    write("all/maze",
          {{"task.yaml", "name: maze\noutput_only: true\n"}, {"gen/GEN", "#ST: 20\na\n#ST: 30\nb\n#ST: 50\nc\n"}});
    for (const std::string number : {"0", "1", "2"}) {
      const std::string text = number == "0" ? "0\n" : "1\n";
      write("all/maze", {{"input/input" + number + ".txt", text}, {"output/output" + number + ".txt", text}});
    }
  }

  static Words scores(const Graded& graded) {
    Words lines;
    for (const GradedSubmission& one : graded.submissions)
      lines.push_back(one.contestant + " " + one.problem + " " + to_text(one.score.value_or(-1)));
    std::ranges::sort(lines);
    return lines;
  }
};

TEST_F(OutputOnly, AClassHandsInFoldersAndZipsAndAMissingOutputEarnsNothing) {
  play.use_own_cache();
  write("class", {{"ann/output_000.txt", "0"},
                  {"ann/output_001.txt", "1"},
                  {"ann/output_002.txt", "1"},
                  {"ann/solve.py", kEcho},
                  {"ann/input0.txt", "9"},
                  {"ann/input/1.txt", "9"},
                  {"李 明/output/maze1.out", "1\r\n"},
                  {"李 明/output/0.out", "5"},
                  {"bob.zip", pack({{"outputs/output2.txt", "1"}})},
                  {"eve/0.out", "0"},
                  {"eve/output0.txt", "1"},
                  {"kim/maze.py", kEcho}});
  const Graded graded = grade(play, {"all/maze", "class"});
  EXPECT_EQ(scores(graded), (Words{"ann maze 100", "bob maze 50", "李 明 maze 30"})) << graded;
  EXPECT_EQ(graded["bob.zip"].message, "000: output_000.txt was not handed in");
  EXPECT_THAT(graded.json_at("/missing/0/reason"), HasSubstr("ambiguous"));
  EXPECT_THAT(graded.json_at("/missing/1/reason"), HasSubstr("maze takes a folder or zip of output files"));

  // Two tests have the same data, and yet not one result.
  const Graded again = grade(play, {"all/maze", "class"});
  EXPECT_EQ(scores(again), scores(graded));
  EXPECT_TRUE(again["bob.zip"].tests.at(2).cached);
  play.write("class/ann/output_002.txt", "2");
  EXPECT_EQ(scores(grade(play, {"all/maze", "class/ann"})), Words{"ann maze 50"});
}

TEST_F(OutputOnly, PlatformsExportsAndContestsAreReadAsForPrograms) {
  write_tests("all/same", {"1"});
  write("class", {{"Ann Lee_7_assignsubmission_file/maze.zip", pack({{"output_000.txt", "0"}})},
                  {"Ann Lee_7_assignsubmission_file/same.py", kEcho},
                  {"Bob_8_assignsubmission_file_output_001.txt", "1"},
                  {"Bob_8_assignsubmission_file_output_002.txt", "1"}});
  EXPECT_EQ(scores(grade(play, {"all", "class"})), (Words{"Ann Lee maze 20", "Ann Lee same 100", "Bob maze 80"}));
  write("canvas",
        {{"kim_5_100_output_000.txt", "7"}, {"kim_5_101_output_001.txt", "1"}, {"kim_5_102_output_000-1.txt", "0"}});
  EXPECT_EQ(scores(grade(play, {"all/maze", "canvas"})), Words{"kim maze 50"});
}

TEST_F(OutputOnly, KattisAnswersAreNamedAfterTheirTests) {
  write_tests("p/data", {"sample/1", "secret/1", "secret/big"});
  write("p", {{"problem.yaml", "problem_format_version: 2025-09\ntype: submit-answer\n"},
              {"submissions/accepted/jury/sample/1.out", "1"},
              {"submissions/accepted/jury/secret/1.out", "2"},
              {"submissions/accepted/jury/big.ans", "3"},
              {"submissions/wrong_answer/few/sample/1.out", "1"},
              {"submissions/wrong_answer/few/1.out", "2"}});
  const Graded graded = grade(play, {"p", "p/submissions/accepted/jury", "p/submissions/wrong_answer/few"});
  EXPECT_EQ(scores(graded), (Words{"few p 0", "jury p 100"})) << graded;
  EXPECT_THAT(graded["few"].message, HasSubstr("secret/big.out was not handed in"));
  EXPECT_THAT(play.gavel({"verify", "p"}).out, HasSubstr("2 of 2 example submissions"));
}

TEST_F(OutputOnly, OtherCommandsWorkOrRefuseByName) {
  EXPECT_EQ(play.gavel({"check", "all/maze", "all/maze/input/input0.txt", "-"}, "0").code, 0);
  EXPECT_EQ(play.gavel({"check", "all/maze", "all/maze/input/input0.txt", "-"}, "1").code, 1);
  expect_refusal("all/maze", "echo.py: maze takes a folder or zip of output files");
  for (const Words& command : std::vector<Words>{
           {"solve", "all/maze", "echo.py"}, {"stress", "all/maze", "echo.py"}, {"export", "all/maze", "out"}}) {
    const Finished finished = play.gavel(command);
    EXPECT_EQ(finished.code, 2);
    EXPECT_THAT(finished.err, HasSubstr("output-only"));
  }
}

}  // namespace
}  // namespace gavel::testing
