#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

constexpr const char* kBoard = "3\n7\n...\n...\n.b.\n...\n...\n.a.\n...\n";

auto exits(int code, const std::string& out, const std::string& err = "") {
  return AllOf(Field(&Finished::code, code), Field(&Finished::out, HasSubstr(out)),
               Field(&Finished::err, HasSubstr(err)));
}

class Commands : public ::testing::Test {
 protected:
  Finished gavel(const Words& arguments, std::string_view input = {}) const {
    return playground_.gavel(arguments, input);
  }

  Playground playground_;
};

TEST_F(Commands, EachHasAHelpWithAnExample) {
  for (const std::string name :
       {"grade", "check", "solve", "gen", "stress", "verify", "export", "list", "doctor", "cache"}) {
    EXPECT_THAT(gavel({"--help"}), exits(0, "\n  " + name + " "));
    EXPECT_THAT(gavel({name, "--help"}), exits(0, "Examples:\n  gavel " + name));
  }
}

TEST_F(Commands, TheHelpOfGradeGivesEachOptionOnceWithTheEverydayOnesFirst) {
  const std::string help = gavel({"grade", "--help"}).out;
  std::size_t before = 0;
  for (const char* text : {"\n\nEveryday options:\n  --dry-run ", "\n  --html ", "\n\nMore reports:\n  --json ",
                           "\n\nMany machines:\n  --cluster ", "\n\nOther options:\n", "\n  -h [ --help ]"}) {
    const std::size_t at = help.find(text, before);
    ASSERT_NE(at, help.npos) << text << help;
    EXPECT_EQ(help.find(text), help.rfind(text)) << text;
    before = at;
  }
}

TEST_F(Commands, TheirOwnOptionsComeBeforeTheSharedOnes) {
  EXPECT_THAT(gavel({"stress", "--help"}), exits(0, "\n\nEveryday options:\n  --reference "));
  const std::string help = gavel({"check", "--help"}).out;
  EXPECT_LT(help.find("\n\nOptions:\n  --answer "), help.find("\n\nJudging:\n  --compare "));
  EXPECT_NE(help.find("\n\nJudging:\n"), help.npos);
  EXPECT_EQ(help.find("Limits:"), help.npos);
}

TEST_F(Commands, ExplainBadUsage) {
  playground_.write("a.c", kSumInC);
  EXPECT_THAT(gavel({"stress", "a.c", "a.c"}), exits(2, "", "gavel stress PROGRAM --reference"));
  EXPECT_THAT(gavel({"gen", "--spec", "1 <= n <= 9", "--seed", "1"}), exits(2, "", "--spec: line 1, column 3"));
  EXPECT_THAT(gavel({"grad"}), exits(2, "", "Did you mean 'grade'?"));
  EXPECT_THAT(gavel({"grade", "pushr", "a.c"}), exits(2, "", "Did you mean 'pusher'?"));
  EXPECT_THAT(gavel({"grade", "pusher,sokobn", "a.c"}), exits(2, "", "Did you mean 'sokoban'?"));
  EXPECT_THAT(gavel({"grade", "pusher"}), exits(2, "", "too few arguments"));
  EXPECT_THAT(gavel({"grade", "pusher", "nothing.c"}), exits(2, "", "nothing.c: No such file"));
  EXPECT_THAT(gavel({"grade", "pusher", "a.c", "--jobz", "2"}), exits(2, "", "Did you mean '--jobs'?"));
  EXPECT_THAT(gavel({"grade", "pusher", "a.c", "--jobs", "0"}), exits(2, "", "--jobs takes a whole number from 1"));
  EXPECT_THAT(gavel({"grade", "pusher", "a.c", "--time-limit", "nan"}), exits(2, "", "--time-limit takes a number"));
  EXPECT_THAT(gavel({"grade", "pusher", "a.c", "--json", "no/such.json"}), exits(2, "", "no/such.json"));
}

TEST_F(Commands, RefuseToRunWithoutASandboxUnlessTold) {
  const Words arguments{"grade", write_sum_problem(playground_), playground_.write("a.c", kSumInC), "--landlock-abi",
                        "0"};
  EXPECT_THAT(gavel(arguments), exits(3, "", "add --no-sandbox"));
  EXPECT_THAT(gavel({"doctor", "--landlock-abi", "0"}), exits(3, "Without it: programs could read the answers"));
  const Graded graded = grade(playground_, {"sum", "a.c", "--no-sandbox"});
  EXPECT_EQ(graded["a.c"].verdict, "AC");
  EXPECT_THAT(graded.sandbox, ElementsAre("rlimits"));
}

TEST_F(Commands, SolveAnswersProvesThereIsNoAnswerOrNamesTheBadLine) {
  const Finished solved = gavel({"solve", "pusher"}, kBoard);
  EXPECT_THAT(gavel({"check", "pusher", playground_.write("my board.in", kBoard), "-"}, solved.out), exits(0, "AC"));
  EXPECT_THAT(gavel({"solve", "pusher", "-"}, "3\n1\n.a.\n"), exits(1, "", "no solution"));
  EXPECT_THAT(gavel({"solve", "pusher", playground_.write("bad.in", "3\n2\n...\n.?.\n")}),
              exits(2, "", "bad.in: line 4"));
  EXPECT_EQ(gavel({"solve", "sokoban"}, "4 1 1\r1320\r3 rrr\r").out, "YES\n");
  EXPECT_EQ(gavel({"solve", "sokoban"},
                  "\xEF\xBB\xBF"
                  "4 1 1\r\n1320\r\n3 rrr\r\n")
                .out,
            "YES\n");
}

TEST_F(Commands, CheckExplainsARejectionAndNeverBlamesTheAnswerForTheInput) {
  playground_.write("board.in", kBoard);
  EXPECT_THAT(gavel({"check", "pusher", "board.in", "-"}, "3\n1\nUDU\n"),
              exits(1, "WA: case 1, move 1 (U): the pile at row 2, column 1 touches the pusher"));
  EXPECT_THAT(gavel({"check", "pusher", playground_.write("bad.in", "3\nx\n"), "-"}, "0 0 R"),
              exits(2, "", "bad.in: line 2"));
  playground_.write("link.in", "1\n1 3\n9 9 9\n1 2 0\n");
  EXPECT_THAT(gavel({"check", "linkgame", "link.in", "-"}, "1\n"), exits(1, R"(line 1: expected "2", got "1")"));
  EXPECT_THAT(gavel({"check", "linkgame", "link.in", "-", "--answer", playground_.write("ans", "1")}, "1\n"),
              exits(0, "AC"));
  EXPECT_THAT(gavel({"check", "linkgame", "bad.in", "link.in"}), exits(2, "", "bad.in: line 2"));
}

TEST_F(Commands, AnEditedCheckerIsNotReplacedByItsReadyBuiltBinary) {
  fs::copy(built_in("pusher"), playground_ / "mine", fs::copy_options::recursive);
  write_file(list_files(playground_ / "mine/output_validator").front(), "int main() { return 42; }\n");
  EXPECT_THAT(gavel({"check", "mine", playground_.write("board.in", kBoard), "-"}, "nonsense"), exits(0, "AC"));
}

TEST_F(Commands, GradeStopsAtTheFirstFailureInTestOrderWithAnyNumberOfJobs) {
  write_sum_problem(playground_, "sum", 12);
  playground_.write("a.c", R"(#include <stdio.h>
#include <unistd.h>
int main(void) { int a, b; scanf("%d %d", &a, &b); if (a == 9) usleep(200000); printf("%d\n", a + b + (a == 9)); return a > 9; }
)");
  for (const char* jobs : {"1", "4"}) {
    const Graded graded = grade(playground_, {"sum", "a.c", "--jobs", jobs, "--rejudge"});
    EXPECT_EQ(graded.code, 0);
    EXPECT_EQ(graded["a.c"].message, R"(9: line 1: expected "99", got "100")");
    EXPECT_EQ(graded["a.c"].score, 0);
    EXPECT_EQ(graded["a.c"].tests.size(), 9U);
  }
  const Graded all = grade(playground_, {"sum", "a.c", "--all-tests", "--require-ac"});
  EXPECT_EQ(all.code, 1);
  EXPECT_EQ(all["a.c"].verdict, "WA");
  ASSERT_EQ(all["a.c"].tests.size(), 12U);
  EXPECT_EQ(all["a.c"].tests.back().verdict, "RTE");
  EXPECT_EQ(all.json_at("/problems/0/time_limit_s"), "1.0");
  EXPECT_EQ(all.json_at("/problems/0/memory_limit_mib"), "256");
  EXPECT_EQ(all.json_at("/format"), "1");
}

TEST_F(Commands, GradeRunsAResultNearTheLimitAgainAndKeepsBothTimings) {
  write_sum_problem(playground_, "sum", 1);
  const auto busy_for = [&](const std::string& name, const std::string& seconds) {
    return playground_.write(name, std::string(kSumInC) +
                                       "#include <time.h>\n__attribute__((constructor)) void wait(void) " +
                                       "{ while (clock() < " + seconds + " * CLOCKS_PER_SEC) {} }\n");
  };
  const Graded graded = grade(playground_, {"sum", busy_for("quick.c", "0.1"), busy_for("near.c", "0.43"),
                                            busy_for("over.c", "0.55"), "--time-limit", "0.5"});
  EXPECT_EQ(graded["quick.c"].tests[0].timings, 1U);
  EXPECT_EQ(graded["near.c"].tests[0].timings, 2U);
  EXPECT_EQ(graded["over.c"].tests[0].timings, 2U);
  EXPECT_EQ(graded["over.c"].verdict, "TLE");
}

TEST_F(Commands, ACheckerThatFailsIsAJudgeError) {
  playground_.write("p/problem.yaml",
                    "problem_format_version: 2025-09\nlimits: {time_limit: 1, validation_time: 0.3}\n");
  playground_.write("p/data/secret/1.in", "1 2\n");
  playground_.write("p/data/secret/1.ans", "3\n");
  playground_.write("a.c", kSumInC);
  const std::vector<std::pair<std::string, std::string>> checkers{{"return *(volatile int*)8;", "SIGSEGV"},
                                                                  {"return sleep(60);", "did not finish"},
                                                                  {"return 0;", "exited with code 0"},
                                                                  {"return 1;", "exited with code 1"},
                                                                  {"oops", "cannot be built"}};
  for (const auto& [body, reason] : checkers) {
    playground_.write("p/output_validator/check.c", "#include <unistd.h>\nint main(void) { " + body + " }\n");
    const Graded graded = grade(playground_, {"p", "a.c"});
    EXPECT_EQ(graded.code, 3);
    EXPECT_EQ(graded["a.c"].verdict, "JE");
    EXPECT_EQ(graded["a.c"].score, std::nullopt);
    EXPECT_THAT(graded["a.c"].message, AllOf(HasSubstr("checker"), HasSubstr(reason)));
  }
}

TEST_F(Commands, AnyFileNameGetsAVerdictAndSafeReports) {
  write_sum_problem(playground_, "测试 数据");
  for (const char* name : {"张三", "-o", "@list", "a b;$(touch hit)'\"", "\x1b[31m\n\xff", "random"}) {
    playground_.write(std::string("class/") + name + ".c", kSumInC);
    playground_.write(std::string("class/") + name + "2.py", std::string("import random\n") + kSumInPython);
  }
  const Graded graded = grade(playground_, {"测试 数据", "class", "--require-ac"});
  EXPECT_EQ(graded.code, 0) << graded.out;
  EXPECT_EQ(graded.submissions.size(), 12U);
  EXPECT_FALSE(fs::exists(playground_ / "hit"));

  const std::string table = gavel({"grade", "测试 数据", "class"}).out;
  EXPECT_TRUE(is_utf8(table));
  EXPECT_THAT(table, Not(HasSubstr("\x1b")));
  std::set<std::size_t> columns;
  for (const std::string_view line : split_lines(table)) {
    if (contains(line, " MiB") && contains(line, " AC "))
      columns.insert(display_width(line.substr(0, line.find(" AC "))));
  }
  EXPECT_EQ(columns.size(), 1U) << table;
}

TEST_F(Commands, AFullDiskIsAJudgeErrorAndNoVerdictOnTheProgram) {
  write_sum_problem(playground_, "sum", 1);
  playground_.write("a.py", "print(' ' * 3000000, 11)\n");
  // A limit on file size makes saving the output fail as a full disk would.
  const Finished run = playground_
                           .start_program({"prlimit", "--fsize=1000000", fs::path(GAVEL_BINARY_DIR) / "gavel", "grade",
                                           "sum", "a.py", "--output-limit", "100", "--rejudge"})
                           .wait();
  EXPECT_THAT(run, exits(3, "while saving a program's output"));
}

TEST_F(Commands, ListShowsTheBuiltInsAndTheirProfiles) {
  EXPECT_THAT(gavel({"list"}).out,
              AllOf(StartsWith("linkgame"), HasSubstr("\npusher "), HasSubstr("\nsokoban "), HasSubstr("maze")));
}

}  // namespace
}  // namespace gavel::testing
