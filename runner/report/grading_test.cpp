// The reports of real gradings: their evidence, their secrecy, and their paths.

#include <gmock/gmock.h>

#include "runner/base/text.hpp"
#include "runner/report/template.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kChecker = R"py(import sys
got, wanted = sys.stdin.read().strip(), open(sys.argv[2]).read().strip()
open(sys.argv[3] + "judgemessage.txt", "w").write(f"wanted {wanted}\n\ndetail of {wanted}")
open(sys.argv[3] + "teamimage.png", "w").write("checked " + got)
sys.exit(42 if got == wanted else 43)
)py";

constexpr const char* kVisualizer = R"py(import sys
got = sys.stdin.read().strip()
if got == "crash":
    sys.exit("no ink")
open(sys.argv[3] + "judgeimage.svg", "w").write("x" * 2**21 if got == "huge" else "drawn " + got)
)py";

// The answer is the input in capitals.
void write_package(const Playground& playground) {
  playground.write("p/problem.yaml", "problem_format_version: 2025-09\nname: Shout\nlimits: {time_limit: 5}\n");
  playground.write("p/data/sample/1.in", "open\n");
  playground.write("p/data/sample/1.ans", "OPEN\n");
  playground.write("p/data/secret/1.in", "classified\n");
  playground.write("p/data/secret/1.ans", "CLASSIFIED\n");
  playground.write("p/output_validator/check.py", kChecker);
  playground.write("p/output_visualizer/draw.py", kVisualizer);
}

TEST(Evidence, MarksTheDifferenceWhereverItIs) {
  const Playground playground;
  playground.write("t/1.in", "go\n");
  std::string answer;
  for (int line = 1; line <= 9; ++line) answer += "line\n";
  for (int token = 0; token < 9000; ++token) answer += std::to_string(token) + " ";
  playground.write("t/1.ans", answer);
  playground.write("far.py", R"(print("line\r\n" * 9, *("<b>" if n == 7000 else n for n in range(9000))))");
  playground.write("short.py", "import sys\nprint('line')\nprint('a' + 'larm', file=sys.stderr)");
  ASSERT_EQ(grade(playground, {"t", "far.py", "short.py", "--html", "r.html"}).code, 0);
  EXPECT_THAT(playground.read("r.html"),
              AllOf(HasSubstr(" 6999 <mark>&lt;b&gt;</mark> 7001 "), HasSubstr(" 6999 <mark>7000</mark> 7001 "),
                    Not(HasSubstr(" 8000 ")), HasSubstr("line\n<mark></mark>"), HasSubstr("alarm")));
}

TEST(Evidence, HoldsPicturesAndFeedbackKeepsSecrets) {
  const Playground playground;
  write_package(playground);
  playground.write("early.py", "print('wrong')");
  playground.write(
      "late.py", "import sys\nword = input()\nprint(word, file=sys.stderr)\nprint('OPEN' if word == 'open' else word)");
  playground.write("thrower.py", "word = input()\nassert word == 'open', word\nprint('OPEN')");
  playground.write("crash.py", "print('crash')");
  playground.write("huge.py", "print('huge')");
  const Graded graded = grade(playground, {"p", "early.py", "late.py", "thrower.py", "crash.py", "huge.py",
                                           "--all-tests", "--html", "r.html", "--feedback", "pages"});
  ASSERT_EQ(graded.code, 0) << graded.err;
  EXPECT_EQ(graded["crash.py"].verdict, "WA");
  EXPECT_THAT(playground.read("r.html"),
              AllOf(HasSubstr("data:image/svg+xml;base64," + base64("drawn classified")),
                    HasSubstr("data:image/png;base64," + base64("checked classified")),
                    HasSubstr("detail of CLASSIFIED"), HasSubstr("no ink"), HasSubstr("past 1 MiB")));
  EXPECT_THAT(playground.read("pages/early.html"),
              AllOf(HasSubstr(base64("drawn wrong")), HasSubstr("detail of OPEN"), Not(HasSubstr("thrower"))));
  EXPECT_THAT(playground.read("pages/late.html"),
              AllOf(HasSubstr("secret/1: the checker rejected"), Not(HasSubstr("<img"))));
  for (const fs::path& page : list_files(playground / "pages")) {
    EXPECT_FALSE(contains(to_lower(read_file(page, mib(1))), "classified")) << page;
  }
}

TEST(Losses, LeadTheReportAlsoFromTheCache) {
  Playground playground;
  playground.use_own_cache();
  playground.write("p/problem.yaml",
                   "problem_format_version: 2025-09\nname: Echo\ntype: scoring\nlimits: {time_limit: 5}\n");
  for (const auto& [group, points] : std::map<std::string, int>{{"a", 10}, {"b", 20}, {"c", 70}}) {
    playground.write("p/data/secret/" + group + "/test_group.yaml", "max_score: " + std::to_string(points) + "\n");
  }
  for (const std::string group : {"sample", "secret/a", "secret/b", "secret/c"}) {
    for (const char* file : {"/1.in", "/1.ans"}) playground.write("p/data/" + group + file, "from " + group + "\n");
  }
  playground.write("ann.py", "line = input()\nassert line[-1] != 'c'\nprint(line if line[-1] == 'b' else 0)");
  // The first grading stores no evidence, the second adds it, and the third finds it.
  ASSERT_EQ(grade(playground, {"p", "ann.py"})["ann.py"].score, 20);
  for (int round = 0; round < 2; ++round) {
    const Graded graded = grade(playground, {"p", "ann.py", "--html", "r.html", "--feedback", "pages"});
    EXPECT_EQ(graded["ann.py"].verdict, "WA");
    EXPECT_THAT(graded["ann.py"].message, ::testing::StartsWith("sample/1: "));
    EXPECT_EQ(graded.json_at("/submissions/0/cause/test"), R"("secret/c/1")");
    EXPECT_THAT(playground.gavel({"grade", "p", "ann.py"}).out, HasSubstr("cause on secret/c/1: ann.py:2: "));
    const std::string report = playground.read("r.html");
    EXPECT_THAT(report, AllOf(HasSubstr("outcome RTE"), HasSubstr("lost 10 of 10"), HasSubstr("from secret/c"),
                              HasSubstr("from secret/a"), Not(HasSubstr("lost 20")),
                              HasSubstr("first test that failed: <code>sample/1")));
    EXPECT_LT(report.find("lost 70 of 70"), report.find("lost 10 of 10"));
    EXPECT_THAT(playground.read("pages/ann.html"),
                AllOf(HasSubstr("lost 70 of 70"), HasSubstr("from sample"), Not(HasSubstr("from secret"))));
  }
}

TEST(ReportPaths, AreRefusedBeforeGrading) {
  const Playground playground;
  write_sum_problem(playground);
  playground.write("a.py", kSumInPython);
  const std::map<Words, std::string> cases{
      {{"--json", "-", "--csv", "/dev/stdout"}, "--json and --csv cannot both write to stdout"},
      {{"--html", "same", "--junit", "./same"}, "cannot both write"},
      {{"--html", "same", "--feedback", "same/"}, "cannot both write"},
      {{"--csv", "nowhere/g.csv"}, "nowhere/g.csv: cannot write"},
      {{"--csv", std::string(300, 'x')}, "cannot write"},
      {{"--junit", "sum"}, "a folder"},
      {{"--html", "a.py"}, "would overwrite"},
      {{"--feedback", "a.py/pages"}, "is not a folder"},
      {{"--feedback", "-"}, "folder"}};
  for (auto [words, message] : std::vector<std::pair<Words, std::string>>(cases.begin(), cases.end())) {
    words.insert(words.begin(), {"grade", "sum", "a.py"});
    const Finished run = playground.gavel(words);
    EXPECT_EQ(run.code, 2) << message;
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_EQ(run.out, "");
  }
}

TEST(ReportPaths, OneThatFailsDoesNotCostTheOthers) {
  const Playground playground;
  write_sum_problem(playground);
  playground.write("a.py", kSumInPython);
  const Finished run =
      playground.gavel({"grade", "sum", "a.py", "--json", "/dev/full", "--junit", "j.xml", "--csv", "-"});
  EXPECT_EQ(run.code, 3);
  EXPECT_EQ(run.out, std::string(kByteOrderMark) + "contestant,id,sum,total,rank,notes\r\na,,100,100,1,\r\n");
  EXPECT_THAT(playground.read("j.xml"), HasSubstr("tests=\"3\""));
}

TEST(CheckImage, SavesThePictureOfTheFilesType) {
  const Playground playground;
  write_package(playground);
  const auto check = [&](const char* output, const char* image) {
    return playground.gavel({"check", "p", "p/data/sample/1.in", "-", "--image", image}, output);
  };
  EXPECT_EQ(check("OPEN", "a.svg").code, 0);
  EXPECT_EQ(playground.read("a.svg"), "drawn OPEN");
  EXPECT_EQ(check("no", "a.png").code, 1);
  EXPECT_EQ(playground.read("a.png"), "checked no");
  EXPECT_EQ(check("no", "-").out, "drawn no");
  EXPECT_EQ(
      playground.gavel({"check", write_sum_problem(playground), "sum/1.in", "sum/1.ans", "--image", "b.svg"}).code, 2);
}

TEST(CheckImage, ReplaysAPusherMistake) {
  const Playground playground;
  playground.write("in", "3\n7\n...\n...\n.b.\n...\n...\n.a.\n...\n");
  const Finished run = playground.gavel({"check", "pusher", "in", "-", "--image", "replay.svg"}, "4\n1\nUL\n");
  EXPECT_EQ(run.code, 1) << run.err;
  EXPECT_THAT(playground.read("replay.svg"), HasSubstr("<svg"));
}

}  // namespace
}  // namespace gavel::testing
