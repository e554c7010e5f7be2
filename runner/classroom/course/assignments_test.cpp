// Assignments as teachers set them, in a plain folder.

#include <gmock/gmock.h>

#include "runner/base/text.hpp"
#include "runner/testing/assignment_fixture.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

using Assignments = AssignmentFixture;

TEST_F(Assignments, APythonHarnessFindsItsModuleAndRunsNoOtherMain) {
  const std::string twice = "def twice(n):\n    return 2 * n\n";
  write({{"p/1.in", "4\n"},
         {"p/1.ans", "8\n"},
         {"p/include/python/run_tests.py", "import math, sys\nimport doubler\nprint(doubler.twice(int(input())))\n"},
         {"class/a/Doubler (1).py", twice},
         {"class/b/main.py", twice + "def main():\n    print(twice(int(input())))\nmain()\n"},
         {"class/c/hw.py", twice + "n = int(input('n? '))\nm = twice(n)\nprint(m)\n"},
         {"class/d/doubler.py", "from util import add\ndef twice(n):\n    return add(n, n)\n"},
         {"class/d/util.py", "def add(a, b):\n    return a + b\n"},
         {"class/d/main.py", "import doubler\nprint(doubler.twice(1))\n"},
         {"class/e/run_tests.py", twice},
         {"class/f/doubler.py", "def twice(n):\n    return n\n"},
         {"class/h/doubler.py",
          "import sys\nread = sys.stdin.readline\ndef run():\n    print(int(read()))\nrun()\nT = []\n"
          "for i in range(9):\n    T.append(2 * i)\n    print(i)\ntwice = lambda n: T[n]\nsys.exit(1)\n"},
         {"class/i/doubler.py", "from a import twice\n"},
         {"class/i/a.py", twice + "print('hello')\n"},
         {"class/j/doubler.py", "print(2 * int(input()))\nexit()\n"},
         {"class/g/doubler.c", "#include <stdio.h>\nint main(void) { puts(\"8\"); }\n"}});
  expect({"p", "class"}, "a:AC b:AC c:AC d:AC e:AC f:WA g:CE h:AC i:AC j:RTE");
  EXPECT_THAT(graded["doubler.c"].message, HasSubstr("C is not allowed here; use python3"));
}

TEST_F(Assignments, ACHarnessLeavesOutTheStudentsMainAndTests) {
  const std::string twice = "int twice(int n) { return 2 * n; }\n";
  write({{"p/1.in", "4\n"},
         {"p/1.ans", "8\n"},
         {"p/include/main.c", "#include <stdio.h>\nint twice(int);\nint main(void) { printf(\"%d\", twice(4)); }\n"},
         {"class/a/main.c", twice + "int main(void) { return twice(1); }\n"},
         {"class/b/work.c", twice},
         {"class/b/test.c", "#include <unity.h>\nint twice(int);\nint main(void) { return twice(1); }\n"},
         {"class/c/p.c", "int twice(int n) { return n; }\n"},
         {"class/c/p_v2.c", twice},
         {"class/d/p.c", "int thrice(int n) { return n; }\n"}});
  expect({"p", "class"}, "a:AC b:AC c:AC d:CE");
  expect({"p", "class/b/work.c"}, "work:AC");
}

TEST_F(Assignments, ABrokenHarnessIsTheJudgesFault) {
  const std::string twice = "int twice(int n) { return 2 * n; }\n";
  write({{"p/1.in", ""},
         {"p/1.ans", "8\n"},
         {"p/include/main.c", "#include <stdio.h>\nint twice(int);\nint main(void) { printf(\"%d\", twice(4)) }\n"},
         {"p/include/main.py", "from p import twice\nprnt(twice(4))\n"},
         {"class/a/p.c", twice},
         {"class/b/p.py", "def twice(n):\n    return 2 * n\n"},
         {"class/c/p.py", "def twice(n):\n    return n + n\n"},
         {"class/d/p.py", "def twice(n)\n    return n + n\n"}});
  expect({"p", "class"}, "a:JE b:JE c:JE d:CE");
  EXPECT_EQ(graded.code, 3);
  write({{"p/include/main.py", "from p import double\nprint(double(4))\n"},
         {"model.py", "def double(n):\n    return 2 * n\n"}});
  expect({"p", "class", "--solution", "model.py"}, "a:JE b:RTE c:RTE d:CE");
}

TEST_F(Assignments, OneFileServesTwoExercisesAndIsHardenedByTheCourse) {
  const std::string twice = "def twice(n):\n    return 2 * n\n";
  write({{"a/1.in", "4\n"},
         {"b/1.in", "4\n"},
         {"a/include/main.py", "from lab import twice\nprint(twice(int(input())))\n"},
         {"b/include/main.py", "from lab import half\nprint('Half:', half(int(input())))\n"},
         {"class/ann/lab.py", twice + "def half(n):\n    return n - 2\n"},
         {"model.py", twice + "def half(n):\n    return n // 2\n"},
         {"course.yaml", "submissions: class\nsolution: model.py\nproblems: {a: , b: {compare: numbers}}\n"}});
  expect({"course.yaml"}, "ann:AC ann:AC");
  const Finished hardened =
      here.gavel({"harden", "course.yaml", "--problem", "b", "--spec", "n: 0..5", "--seconds", "2"});
  EXPECT_THAT(hardened.out, HasSubstr("1 of 1 accepted, and 1 of those shown wrong")) << hardened;
  const auto stress = [&](const std::string& problem) {
    return here
        .gavel({"stress", "course.yaml", "class/ann/lab.py", "--problem", problem, "--spec", "n: 0..2", "--count", "2",
                "--no-explain"})
        .code;
  };
  EXPECT_EQ(stress("a"), 0);
  EXPECT_EQ(stress("b"), 1);
}

TEST_F(Assignments, ALoopThatAsksForInputDoesNotCostARightFunction) {
  const std::string twice = "import sys\ndef twice(n):\n    return 2 * n\n";
  const std::string ask = "while True:\n    try:\n        n = int(input('n? '))\n        break\n";
  write({{"p/1.in", "4\n"},
         {"p/1.ans", "8\n"},
         {"p/include/main.py", "from p import twice\nprint(twice(int(input())))\n"},
         {"class/a/p.py", twice + ask + "    except:\n        print('again')\n"},
         {"class/b/p.py", twice + ask + "    except BaseException:\n        pass\n"},
         {"class/c/p.py", twice + "while sys.stdin.readline().strip() != 'quit':\n    print('again')\n"},
         {"class/d/p.py", twice + "def ask():\n try:\n  input()\n except:\n  pass\nwhile True:\n ask()\n"}});
  expect({"p", "class"}, "a:AC b:AC c:AC d:AC");
}

TEST_F(Assignments, APrintInAFunctionIsNamedAsTheCause) {
  write({{"p/1.in", "4\n"},
         {"p/1.ans", "8\n"},
         {"p/include/main.py", "from p import twice\nprint(twice(int(input())))\n"},
         {"a.py", "print('hello')\ndef twice(n):\n    print(n)\n    return 2 * n\n"}});
  expect({"p", "a.py"}, "a:WA");
  EXPECT_EQ(graded.json_at("/submissions/0/cause/kind"), "\"extra-print\"");
  EXPECT_EQ(graded.json_at("/submissions/0/cause/line"), "3");
}

TEST_F(Assignments, NoStudentIsShownALineOfTheHarness) {
  if (!here.has_program("javac")) GTEST_SKIP() << "Java is not installed";
  write({{"p/sample1.in", ""},
         {"p/sample1.ans", "ok\n"},
         {"p/include/Main.java",
          "public class Main {\npublic static void main(String[] a) {\nSystem.out.println(Leap.isLeap(1907) ? 1 : "
          "0);\n}}"},
         {"p/include/main.c", "#include <assert.h>\nint leap(int);\nint main(void) { assert(leap(1907) == 0); }\n"},
         {"p/include/main.cpp", "#include \"leap.h\"\nint main() { return leap(1907, \"seventeen\"); }\n"},
         {"p/include/main.py", "from p import leap\nassert not leap(1907), 'not in 1907'\n"},
         {"class/a/Leap.java", "public class Leap { static boolean isleap(int y) { return false; } }"},
         {"class/b/p.c", "int leap(int year) { return year; }\n"},
         {"class/c/leap.h", "inline int leap(int year) { return yaer; }\n"},
         {"class/d/p.py", "def leap(year):\n    return True\n"}});
  graded =
      grade(here, {"p", "class", "--feedback", "out/pages", "--gradescope", "out/scope", "--html", "teacher.html"});
  ASSERT_EQ(graded.submissions.size(), 4) << graded;
  EXPECT_THAT(text_in("out"), Not(::testing::ContainsRegex("[( ]1907|seventeen")));
  EXPECT_THAT(here.read("out/pages/a.html"), HasSubstr("method isLeap(int)"));
  EXPECT_THAT(here.read("out/pages/c.html"), HasSubstr("1 | inline int leap(int year) { return yaer; }"));
  EXPECT_THAT(here.read("teacher.html"), HasSubstr("Leap.isLeap(1907)"));
}

TEST_F(Assignments, AHeaderMayBeTheWholeSolution) {
  write({{"p/1.in", ""},
         {"p/1.ans", "7\n"},
         {"p/include/cpp/main.cpp",
          "#include <cstdio>\n#include \"box.h\"\nint main() { printf(\"%d\", Box().get()); }\n"},
         {"class/a/MyBox (2).hpp", "struct Box { int get() { return 7; } };\n"},
         {"class/b/Box (1).h", "class Box { public: int get(); };\n"},
         {"class/b/box.cpp", "#include \"box.h\"\nint Box::get() { return 7; }\n"},
         {"class/c/p.cpp", "struct Box { int get() { return 7; } };\nint main() {}\n"}});
  expect({"p", "class"}, "a:AC b:AC c:AC");
}

TEST_F(Assignments, AJavaPackageOrMainClassDoesNoHarm) {
  if (!here.has_program("javac")) GTEST_SKIP() << "Java is not installed";
  write(
      {{"p/1.in", ""},
       {"p/1.ans", "8\n"},
       {"p/include/java/Main.java",
        "public class Main { public static void main(String[] a) { System.out.println(Doubler.twice(4)); } }"},
       {"class/a/src/edu/hw/Doubler.java",
        "package edu.hw;\nimport static edu.hw.util.Adder.*;\npublic class Doubler {\nstatic int twice(int n) { return "
        "add(n, n); }\npublic static void main(String[] a) {} }"},
       {"class/a/src/edu/hw/util/Adder.java",
        "package edu.hw.util;\npublic class Adder { public static int add(int a, int b) { return a + b; } }"},
       {"class/a/test/DoublerTest.java", "import org.junit.Test;\nclass DoublerTest { int t = Doubler.twice(1); }"},
       {"class/b/Main.java",
        "class Doubler { static int twice(int n) { return 2 * n; } }\npublic class Main { public static void "
        "main(String[] a) {} }"}});
  expect({"p", "class"}, "a:AC b:AC");
}

TEST_F(Assignments, AMakefileOrTheProblemsCommandBuildsSeveralFiles) {
  write({{"p/1.in", ""}, {"p/1.ans", "7\n"}});
  for (const std::string who : {"a", "b", "c"}) {
    write({{"class/" + who + "/main.c",
            "#include <stdio.h>\nint top(void);\nint main(void) { printf(\"%d\", top()); }\n"},
           {"class/" + who + "/top.c", "#ifndef N\n#define N 1\n#endif\nint top(void) { return N; }\n"}});
  }
  write(
      {{"class/a/Makefile", "all: prog test\r\nprog test: main.c top.c\r\n\tgcc -fsanitize=address -DN=7 -o $@ $^\r\n"},
       {"class/b/makefile", "prog: main.c right.c\n\tgcc -o $@ $^\n"},
       {"class/b/right.c", "int top(void) { return 7; }\n"},
       {"class/c/test_top.c", "int top(void);\nint main(void) { return top(); }\n"},
       {"class/c/Makefile", "run: test_top.c top.c\n\tgcc -o $@ $^\n"}});
  if (!here.has_program("make")) {
    expect({"p", "class"}, "a:JE b:JE c:JE");
    GTEST_SKIP() << "make is not installed";
  }
  expect({"p", "class"}, "a:AC b:AC c:WA");
  EXPECT_THAT(graded.json_at("/submissions/2/notes"), HasSubstr("built without its Makefile"));
  expect({"p", "class/a"}, "a:AC");
  expect({"p", "class", "--build", "gcc -DN=7 *.c"}, "a:AC b:CE c:AC");
  expect({"p", "class/c", "--build", "no-such-compiler"}, "c:JE");
}

TEST_F(Assignments, TestsHaveArgumentsFilesAndFilesToWrite) {
  write({{"p/1.args", "\xEF\xBB\xBF'my data.txt' out/b.txt\r\n"},
         {"p/1.files/my data.txt", "secret words\n"},
         {"p/1.files/out/1.in", "not a test"},
         {"p/1.expected/out/b.txt", "words secret\n"},
         {"p/1.expected/my data.txt", ""},
         {"class/a.py",
          "import sys\nwords = open(sys.argv[1]).read().split()\nopen(sys.argv[1], 'w')\nprint('Done')\n"
          "print(*words[::-1], file=open(sys.argv[2], 'w'))\n"},
         {"class/b.py", "import sys\nopen(sys.argv[1], 'w')\nprint('other', file=open(sys.argv[2], 'w'))\n"},
         {"class/c.py", "import sys\nopen(sys.argv[1], 'w')\n"}});
  expect({"p", "class", "--feedback", "pages"}, "a:AC b:WA c:WA");
  EXPECT_EQ(graded["b.py"].message, R"(1: out/b.txt: line 1: expected "words", got "other")");
  EXPECT_THAT(graded["c.py"].message, HasSubstr("did not write out/b.txt"));
  EXPECT_THAT(here.read("pages/b.html"), Not(HasSubstr("words secret")));
  EXPECT_EQ(here.read("p/1.files/my data.txt"), "secret words\n");
  here.write("p/1.expected/out/b.txt", "other\n");
  expect({"p", "class"}, "a:WA b:AC c:WA");
}

TEST_F(Assignments, PromptsDoNotCountWhereOnlyNumbersOrAPatternDo) {
  write({{"p/1.in", ""},
         {"p/1.ans", "Total: -5\nbig 9007199254740993\n"},
         {"class/a.py", "print('Enter num1: 总和-5.00, or 9007199254740993.')"},
         {"class/b.py", "print('TOTAL:  -5\\r\\n9007199254740992')"},
         {"class/c.py", "print('total: 5 9007199254740993')"},
         {"class/d.py", "print('-.5 9007199254740993')"},
         {"class/e.py", "print('−.5e1 9007199254740993')"}});
  expect({"p", "class", "--compare", "numbers"}, "a:AC b:WA c:WA d:WA e:AC");
  expect({"p", "class", "--compare", "tokens", "--pattern", R"(total: +(\S+)$)"}, "a:WA b:AC c:WA d:WA e:WA");
  EXPECT_THAT(here.gavel({"grade", "p", "class", "--pattern", "sum"}).err, HasSubstr("nothing to look at"));
  EXPECT_THAT(here.gavel({"grade", "p", "class", "--pattern", "("}).err, HasSubstr("is no regular expression"));
}

TEST_F(Assignments, AKitHoldsTheVisibleTestsAndGradesAsTheCourseDoes) {
  write({{"p/1.args", "\"it's\" 2"},
         {"p/1.ans", "n = 4\n"},
         {"p/2.args", "hidden 3"},
         {"p/2.ans", "6\n"},
         {"p/include/main.py", "import sys\nfrom p import size\nprint(size(sys.argv[1]))\n"},
         {"course.yaml", "problems: {p: {compare: numbers, tests: {1: {visible: true}}}}\n"},
         {"mine.py", "def size(text):\n    return len(text)\n"}});
  EXPECT_THAT(here.gavel({"export", "p", "kit", "--samples"}).err, HasSubstr("no visible test"));
  ASSERT_EQ(here.gavel({"export", "course.yaml", "kit", "--samples"}).code, 0);
  expect({"kit", "mine.py"}, "mine:AC");
  EXPECT_EQ(graded["mine.py"].tests.size(), 1);
  for (const fs::path& file : list_files(here / "kit")) EXPECT_THAT(read_file(file, mib(1)), Not(HasSubstr("hidden")));
}

TEST_F(Assignments, AScoredPackageWithOnlySamplesShowsNoZero) {
  write({{"p/problem.yaml", "problem_format_version: 2025-09\nname: p\ntype: scoring\nlimits: {time_limit: 1}\n"},
         {"p/data/sample/1.in", "1 2\n"},
         {"p/data/sample/1.ans", "3\n"},
         {"a.py", kSumInPython}});
  expect({"p", "a.py"}, "a:AC");
  EXPECT_EQ(graded["a.py"].score, 100);
  EXPECT_THAT(graded.err, HasSubstr("only the samples are judged"));
}

}  // namespace
}  // namespace gavel::testing
