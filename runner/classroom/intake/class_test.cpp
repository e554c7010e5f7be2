#include <gmock/gmock.h>

#include "runner/testing/graded.hpp"
#include "runner/testing/packing.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

std::string in_c(const std::string& start, const std::string& result = "a + b") {
  return "#include <stdio.h>\nint main(void) {\n" + start + "\nint a = 0, b = 0;\nscanf(\"%d %d\", &a, &b);\n" +
         R"(printf("%d\n", )" + result + ");\n}\n";
}

std::string in_utf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

struct Case {
  std::string name;
  std::string source;
  std::string verdict;
  std::string hint;  // a part of it; empty if there must be none
};

void expect_hints(const std::vector<Case>& cases, const Words& options) {
  const Playground playground;
  Words arguments = options;
  arguments.push_back(write_sum_problem(playground));
  for (const Case& one : cases) arguments.push_back(playground.write(one.name, one.source));
  const Graded graded = grade(playground, arguments);
  ASSERT_EQ(graded.submissions.size(), cases.size()) << graded.err;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const Case& one = cases[index];
    const std::string hint = graded.json_at("/submissions/" + std::to_string(index) + "/hint");
    EXPECT_EQ(graded.submissions[index].verdict, one.verdict) << one.name;
    EXPECT_EQ(hint.empty(), one.hint.empty()) << one.name << ": " << hint;
    EXPECT_THAT(hint, HasSubstr(one.hint)) << one.name;
  }
}

TEST(Class, GradesProgramsOfSeveralFilesInAnyEncoding) {
  const Playground playground;
  const std::string add = "int add(int a, int b) { return a + b; }\n";
  const std::string python = "from lib.calc import add\nprint(add(*map(int, input().split())))\n";
  playground.write("class.zip",
                   pack({{"ann/hw.zip", pack({{"src/sum.c", "#include \"Add.h\"\n" + in_c("", "add(a, b)")},
                                              {"include/add.h", "int add(int, int);\n"},
                                              {"src/arithmetic.c", add},
                                              {"src/generate.c", in_c("", "0")}})},
                         {"bob/sum.c", in_utf16("#include \"add.c\"\r\n" + in_c("", "add(a, b)"))},
                         {"bob/add.c", "\xEF\xBB\xBF" + add},
                         {"cy/solve.py", "# \xC7\xF3\xBA\xCD\n" + python},
                         {"cy/lib/calc.py", in_utf16("def add(a, b):\r\n    return a + b\r\n")}}));
  const Graded graded = grade(playground, {write_sum_problem(playground), "class.zip"});
  ASSERT_EQ(graded.submissions.size(), 3) << graded.err;
  for (const GradedSubmission& one : graded.submissions) EXPECT_EQ(one.verdict, "AC") << one.path << one.message;
}

TEST(Class, DryRunShowsEverythingAndBuildsNothing) {
  Playground playground;
  playground.use_own_cache();
  write_sum_problem(playground);
  playground.write("class/ann/sum.c", kSumInC);
  playground.write("class/b\x1B[2Jb/sum.docx", "");
  const Finished shown =
      playground.gavel({"grade", "sum", "class", "--dry-run", "--landlock-abi", "0", "--csv", "x.csv"});
  EXPECT_EQ(shown.code, 0) << shown.err;
  EXPECT_THAT(shown.err, HasSubstr("--dry-run writes no --csv"));
  for (const char* part : {"class/ann/sum.c", "b\\x1B[2Jb", "a Word file", "2 contestants, 1 submission, 1 missing"})
    EXPECT_THAT(shown.out, HasSubstr(part));
  EXPECT_FALSE(fs::exists(playground / "cache/gavel"));
  EXPECT_EQ(playground.gavel({"grade", "sum", "class", "--require-ac"}).code, 1);
  EXPECT_THAT(playground.gavel({"grade", "sum", "class", "--encoding", "klingon"}).err, HasSubstr("no known encoding"));
}

TEST(Class, AFileMayBeNamedAfterAProblemsTitleInAnyLanguage) {
  const Playground playground;
  playground.write("class/ann/推箱子.c", kSumInC);
  playground.write("class/ann/连连看作业.c", kSumInC);
  const Finished shown = playground.gavel({"grade", "sokoban,linkgame", "class", "--dry-run"});
  EXPECT_THAT(shown.out, HasSubstr("1 contestant, 2 submissions")) << shown;
}

TEST(Class, ScoresTheShareOfTestsPassed) {
  const Playground playground;
  for (const std::string number : {"1", "2", "3", "4"}) {
    playground.write("echo/" + number + ".in", number + " 0\n");
    playground.write("echo/" + number + ".ans", number + "\n");
  }
  const Graded graded = grade(playground, {"echo", playground.write("most.c", in_c("", "a == 1 ? 0 : a")),
                                           playground.write("all.c", kSumInC), "--per-test-score"});
  EXPECT_EQ(graded["most.c"].verdict, "WA");
  EXPECT_EQ(graded["most.c"].score, 75);
  EXPECT_EQ(graded["all.c"].score, 100);
}

constexpr const char* kReopen = R"(freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);)";

TEST(Hints, ExplainAZeroOnlyWhereTheSourceShowsWhy) {
  const std::string reopen = kReopen;
  expect_hints({{"reopens.c", in_c(reopen), "WA", "--file-io"},
                {"opens.py", "print(open('input.txt').read())", "RTE", "input.txt"},
                {"comment.c", in_c("// " + reopen + "\n/* puts(\"Enter n:\"); */", "-1"), "WA", ""},
                {"guarded.c", in_c("#ifndef ONLINE_JUDGE\n" + reopen + "\n#endif", "-1"), "WA", ""},
                {"local.c", in_c("#if defined(LOCAL)\n" + reopen + "\n#endif", "-1"), "WA", ""},
                {"probes.c", in_c("if (fopen(\"sum.in\", \"r\")) {\n" + reopen + "\n}", "-1"), "WA", ""},
                {"optional.py", "import sys\nif sys.argv[1:]:\n    sys.stdin = open('in.txt')\nprint(-1)", "WA", ""},
                {"unused.c", in_c("", "-1") + "void io(void) {" + reopen + "}", "WA", ""},
                {"prompts.c", in_c("printf(\"Enter n: \");"), "WA", "Enter n:"},
                {"asks.py", "print(sum(map(int, input('请输入').split())))", "WA", "请输入"},
                {"aside.c", in_c("fprintf(stderr, \"Enter n: \");", "-1"), "WA", ""},
                {"mute.py", "a = input()", "WA", "no output"},
                {"leaves.c", in_c("return 0;"), "WA", "no output"},
                {"windows.c", "#include <Windows.h>\n" + in_c(""), "CE", "Windows-only header"},
                {"secure.c", in_c("int c; scanf_s(\"%d\", &c);"), "CE", "scanf_s exists only on Windows"},
                {"wide.c", in_c("int c；"), "CE", "punctuation"},
                {"word.c", "{\\rtf1 int main() {}}", "CE", "Word"},
                {"empty.c", "", "CE", "empty"}},
               {});
}

TEST(Hints, ExplainFileInputAndOutput) {
  expect_hints({{"right.c", in_c(kReopen), "AC", ""},
                {"wrong.c", in_c(kReopen, "-1"), "WA", ""},
                {"streams.c", in_c("//" + std::string(kReopen)), "WA", "opens no file"},
                {"half.c", in_c(R"(freopen("sum.in", "r", stdin);)"), "WA", "opens only sum.in"},
                {"name.c", in_c(R"(freopen("Sum.in", "r", stdin); freopen("sum.out", "w", stdout);)"), "WA", "Sum.in"}},
               {"--file-io"});
}

}  // namespace
}  // namespace gavel::testing
