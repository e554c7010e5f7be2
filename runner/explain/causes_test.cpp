#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kNeedsFilling = "not on this machine: GCC 12, which can fill unset variables";

// The statements start on line 5.
std::string c_with(const std::string& statements) {
  return "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
         "int main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) != 2) return 1;\n" +
         statements + "\nreturn 0; }\n";
}

class Causes : public ::testing::Test {
 protected:
  void SetUp() override {
    playground_.write("sum/1.in", "31337 2\n");
    playground_.write("sum/1.ans", "31339\n");
  }

  Graded graded(const std::string& name, const std::string& source, const Words& more = {}) const {
    Words arguments{"sum", playground_.write(name, source), "--time-limit", time_limit_, "--memory-limit", "128"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return grade(playground_, arguments);
  }

  // 'RTE "null" 5', with "observed" after it if that was not tested; or the verdict alone.
  static std::string summary(const Graded& run) {
    if (run.json_at("/submissions/0/cause_unfinished") == "true") return run.submissions.at(0).verdict + " unfinished";
    return std::string(trim(run.submissions.at(0).verdict + " " + run.json_at("/submissions/0/cause/kind") + " " +
                            run.json_at("/submissions/0/cause/line"))) +
           (run.json_at("/submissions/0/cause/tested") == "false" ? " observed" : "");
  }
  std::string cause(const std::string& name, const std::string& source, const Words& more = {}) const {
    return summary(graded(name, source, more));
  }

  Playground playground_;
  std::string time_limit_ = "0.4";
};

TEST_F(Causes, OfUndefinedBehaviourInC) {
  EXPECT_EQ(cause("a.c", c_with("int v[2] = {1, 2};\nprintf(\"%d\", v[b]);")), R"(WA "out-of-bounds" 6 observed)");
  EXPECT_EQ(cause("a.c", c_with("printf(\"%d\", a * a * a / (31337 * 31337) + b);")), R"(WA "overflow" 5)");
  EXPECT_EQ(cause("a.c", c_with("printf(\"%d\", a / (b - 2));")), R"(RTE "division-by-zero" 5)");
  EXPECT_EQ(cause("a.c", c_with("int* p = b == 2 ? NULL : &a;\nprintf(\"%d\", *(volatile int*)p);")),
            R"(RTE "null" 6)");
  EXPECT_EQ(cause("a.c", c_with("printf(\"%f\", a + b);")), R"(WA "format" 5)");
}

TEST_F(Causes, NeedNoFlagThatTheCompilerLacks) {
  const std::string table =
      playground_.write("table.yaml", "c: {variants: {zero: {optional_flags: [-fnot-yet=zero]}}}");
  EXPECT_EQ(cause("a.c", c_with("printf(\"%d\", a / (b - 2));"), {"--languages", table}),
            R"(RTE "division-by-zero" 5)");
}

TEST_F(Causes, OfUnsetMemory) {
  if (!playground_.has_gcc(12)) GTEST_SKIP() << kNeedsFilling;
  const std::string spoil =
      "__attribute__((noinline)) void f(void) { volatile int v[99]; for (int i = 0; i < 99; i++) v[i] = 7; }\n";
  const Graded run = graded("a.c", "#include <stdio.h>\n" + spoil +
                                       "__attribute__((noinline)) int g(int a) { volatile int s[9];\n"
                                       "return a + s[4]; }\n"
                                       "int main(void) { f(); printf(\"%d\", g(31339)); }");
  EXPECT_THAT(summary(run), HasSubstr(R"(WA "uninitialised")"));
  EXPECT_THAT(run.json_at("/submissions/0/cause/text"), HasSubstr("passes this test"));
  // The zero that is divided by is the sanitizers' own.
  EXPECT_EQ(cause("a.c", c_with("int n;\nprintf(\"%d\", a % n + 1);")).substr(3), R"( "uninitialised" 6)");
  EXPECT_EQ(
      cause("a.c",
            "#include <stdio.h>\nint main(void) { int a, b;\nscanf(\"%d,%d\", &a, &b);\nprintf(\"%d\", a + b); }"),
      R"(WA "format" 3)");
}

TEST_F(Causes, AnUnsetVariableIsNamedWhereItIsRead) {
  if (!playground_.has_gcc(12)) GTEST_SKIP() << kNeedsFilling;
  const Graded flag = graded("a.c", c_with("int minus; volatile int step = a;\nif (a < 0) minus = 1;\nstep *= a * b;\n"
                                           "printf(\"%d\", minus ? -a : a + b);"));
  EXPECT_THAT(summary(flag), ::testing::AnyOf(R"(WA "uninitialised" 8)", R"(WA "uninitialised" 5)"));
  EXPECT_THAT(flag.json_at("/submissions/0/cause/text"), HasSubstr("'minus'"));
  const Graded size = graded("a.c", c_with("char size;\nprintf(\"Size: \");\nif (b > 20) size = 76;\n"
                                           "else if (b > 10) size = 77;\nprintf(\"%c\", size);"));
  EXPECT_THAT(summary(size), ::testing::AnyOf(R"(WA "uninitialised" 9)", R"(WA "uninitialised" 5)"));
  EXPECT_THAT(size.json_at("/submissions/0/cause/text"), HasSubstr("'size'"));
}

TEST_F(Causes, AnArrayIsTooSmallIfALargerOnePasses) {
  const Graded run = graded("a.c",
                            "#include <stdio.h>\nint v[9]; int main(void) { int a, b; scanf(\"%d %d\", &a, &b);\n"
                            "for (int i = 0; i < a / 30; i++) v[i] = 1;\n"
                            "int s = 0; for (int i = 0; i < (int)(sizeof v / 4); i++) s += v[i];\n"
                            "printf(\"%d\", s + 30295); }");
  EXPECT_THAT(summary(run), ::testing::EndsWith(R"("out-of-bounds" 3)"));
  EXPECT_THAT(run.json_at("/submissions/0/cause/text"), HasSubstr("the array 'v'"));
}

TEST_F(Causes, OfTheUsualMistakesInJava) {
  if (!playground_.has_program("javac")) GTEST_SKIP() << "Java is not installed";
  const auto java = [&](const std::string& members) {
    return cause("Sum.java", "import java.util.Scanner;\npublic class Sum {\n" + members + "\n}",
                 {"--language-time", "java=10"});
  };
  const std::string main = "public static void main(String[] args) { Scanner in = new Scanner(System.in);\n";
  EXPECT_EQ(java(main + "System.out.println(in.nextInt() + new Scanner(System.in).nextInt()); }"),
            R"(RTE "second-scanner" 4)");
  EXPECT_EQ(java(main + "in.nextInt(); in.nextInt();\nin.nextInt(); }"), R"(RTE "exception" 5)");
  EXPECT_EQ(java(main + "System.out.println(in.next() == \"31337\" ? 31339 : 0); }"), R"(WA "equals" 4)");
  EXPECT_EQ(java(main + "int[] v = {1};\nSystem.out.println(v[3]); }"), R"(RTE "out-of-bounds" 5)");
  EXPECT_EQ(java("public static void mian(String[] args) {}"), R"(RTE "main" 3)");
  EXPECT_EQ(java("public static int main() { return 0; }"), R"(RTE "main" 3)");
  playground_.write("sum/1.in", "31337\n2\n");
  EXPECT_EQ(java(main + "int a = in.nextInt();\nSystem.out.println(a + Integer.parseInt(in.nextLine())); }"),
            R"(RTE "rest-of-line" 5)");
  playground_.write("sum/1.ans", "3133700000\n");
  EXPECT_EQ(java(main + "int a = in.nextInt();\nSystem.out.println(a * 100000); }"), R"(WA "overflow" 4)");
}

TEST_F(Causes, AStudentsPageNamesOnlyATypeThatTheTestCannotSpell) {
  playground_.write("class/ann/sum.py", "print(nubmer)\n");
  playground_.write("class/bob/sum.py", "raise type('N' + input().split()[0] + 'Error', (Exception,), {})()\n");
  playground_.write("class/eve/sum.py", "class Full(Exception): pass\nraise Full(input())\n");
  playground_.gavel({"grade", "sum", "class", "--feedback", "pages"});
  EXPECT_THAT(playground_.read("pages/ann.html"), HasSubstr("an uncaught NameError"));
  EXPECT_THAT(playground_.read("pages/eve.html"),
              ::testing::AllOf(HasSubstr("an uncaught Full"), Not(HasSubstr("31337"))));
  EXPECT_THAT(playground_.read("pages/bob.html"),
              ::testing::AllOf(HasSubstr("does not catch"), Not(HasSubstr("31337"))));
}

TEST_F(Causes, AnUnfinishedSearchSaysSoAndIsNotStored) {
  playground_.use_own_cache();
  // The sanitizers seem unable to start for as long as the file holds these words.
  const std::string sign = playground_ / playground_.write("sign", "ReserveShadowMemoryRange failed\n");
  const std::string table =
      playground_.write("table.yaml", "c: {variants: {sanitize: {readable: [" + sign + "]}, zero: {}, pattern: {}}}");
  const std::string source = c_with("char line[99];\nFILE* sign = fopen(\"" + sign +
                                    "\", \"r\");\nif (sign) fputs(fgets(line, 99, sign), stderr);");
  const auto grade_it = [&] { return graded("a.c", source, {"--languages", table}); };
  EXPECT_EQ(summary(grade_it()), "WA unfinished");
  playground_.write("sign", "\n");
  EXPECT_EQ(summary(grade_it()), "WA");
}

TEST_F(Causes, ValgrindNamesTheLineThatTheCompilerCannot) {
  if (!playground_.has_program("valgrind")) GTEST_SKIP() << "Valgrind is not installed";
  EXPECT_EQ(
      cause("a.c", c_with("int* v = malloc(400); v[a % 2] = 1;\nif (v[b + 9] == 0) puts(\"1\"); else puts(\"2\");")),
      R"(WA "uninitialised" 6 observed)");
}

TEST_F(Causes, NoneIsGivenWithoutEvidence) {
  EXPECT_EQ(cause("a.c", c_with("printf(\"%d\", a - b);")), "WA");
  EXPECT_EQ(cause("a.c", c_with("printf(\"%p\", (void*)main);")), "WA");
  EXPECT_EQ(cause("a.c", c_with("printf(\"%d\\n\", a - b); if (system(\"pause\")) return 0;")), "WA");
  EXPECT_EQ(cause("a.c", c_with("volatile int hash = a * a * a;\nprintf(\"%d\", a - b);")), "WA");
  // Only the graded build has its stderr counted, and no unset variable is why.
  EXPECT_THAT(
      cause("a.c", c_with("for (int i = 0; i < 200000; i++) fprintf(stderr, \"%99d\", i);\nprintf(\"%d\", a + b);")),
      Not(HasSubstr("uninitialised")));
  EXPECT_EQ(cause("a.py", "print(31339)\nprint('yes')\n").find("prompt"), std::string::npos);
}

TEST_F(Causes, AreNotMereBystanders) {
  EXPECT_EQ(cause("a.c", c_with("volatile int hash = a * a * a;\nprintf(\"%d\", hash / (b - 2));")),
            R"(RTE "division-by-zero" 6)");
  EXPECT_EQ(cause("a.py",
                  "import sys, traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()\n"
                  "print(31339)\nsys.exit(3)\n"),
            R"(RTE "exit-code" null)");
  EXPECT_THAT(cause("a.c", c_with("if (b > 100) scanf(\"%d,%d\", &a, &b);\n"
                                  "int s; if (b > 5) s = rand();\nprintf(\"%d\", s + 1);")),
              Not(::testing::EndsWith(" 5")));
  playground_.write("sum/1.ans", "prime\n");
  EXPECT_EQ(cause("a.c", c_with("printf(\"not \"); puts(\"prime\");")), "WA");
  EXPECT_EQ(cause("a.c", c_with("printf(\"YES\\n\"); puts(\"prime\");")), "WA");
}

TEST_F(Causes, AMissingReturnInCCountsOnlyIfItIsReached) {
  const auto with = [](const std::string& condition) {
    return "#include <stdio.h>\n__attribute__((noipa)) int f(int a) { putchar(32); if (" + condition +
           ") return 1;\n}\nint main(void) { printf(\"%d\", f(getchar()) == 0 ? 31339 : 0); }";
  };
  EXPECT_EQ(cause("a.c", with("a < 0")), R"(WA "missing-return" 3)");
  EXPECT_EQ(cause("a.c", with("a > 0")), "WA");
}

TEST_F(Causes, OfCrashesInCpp) {
  EXPECT_EQ(cause("a.cpp",
                  "#include <cstdio>\nint a, b;\nbool load() { scanf(\"%d%d\", &a, &b); }\n"
                  "int main() { load(); printf(\"%d\", a + b); }"),
            R"(RTE "missing-return" 3)");
  EXPECT_EQ(cause("a.cpp", "#include <vector>\nint main() { std::vector<int> v(2);\nreturn v.at(5); }"),
            R"(RTE "out-of-bounds" 3)");
}

TEST_F(Causes, OfExceptionsAreInTheProgramsOwnFile) {
  const Graded run = graded("my sum.py", "import os\nf = open(os.environ['OUTPUT_PATH'], 'w')\nf.write('1')\n");
  EXPECT_EQ(summary(run), R"(RTE "exception" 2)");
  EXPECT_EQ(run.json_at("/submissions/0/cause/file"), R"("my sum.py")");
  EXPECT_THAT(run.submissions[0].message, HasSubstr("(line 2)"));
  EXPECT_EQ(cause("a.py", "def f(n):\n  return f(n + 1)\nf(0)\n"), R"(RTE "stack" 2)");
  EXPECT_EQ(cause("a.py", "input()\ninput()\n"), R"(RTE "input" 2)");
}

TEST_F(Causes, OfARefusedProcess) {
  const std::string pool = "import multiprocessing as m\nwith m.Pool(2) as p: print(1)\n";
  EXPECT_EQ(cause("a.py", pool, {"--language-time", "python3=5"}), R"(RTE "refused" 2)");
  EXPECT_THAT(graded("a.py", pool, {"--no-explain", "--language-time", "python3=5"}).json_at("/submissions/0/hint"),
              HasSubstr("may not start processes"));
}

TEST_F(Causes, OfTooMuchTime) {
  // Even a busy machine gives a run this much of a processor before its wall time is over.
  time_limit_ = "0.1";
  EXPECT_EQ(cause("a.c", c_with("volatile unsigned n = 0;\nfor (long i = 0; i < 20000000000; i++) n += n % 7 + 1;")),
            R"(TLE "slow" 6 observed)");
  EXPECT_EQ(cause("a.c", c_with("for (long i = 0; i < 2000000000 && getchar() != '.'; i++) {}")),
            R"(TLE "waiting" 5 observed)");
  EXPECT_EQ(cause("a.c", c_with("volatile long spread = getchar() + getchar();\n"
                                "for (long i = 0; i < 20000000000; i++) spread += i % a;")),
            R"(TLE "slow" 6 observed)");
  EXPECT_EQ(cause("a.c", c_with("sleep(20);")), R"(TLE "waiting" 5 observed)");
  EXPECT_EQ(
      cause("a.c", "#include <time.h>\n#include <unistd.h>\nint main(void) { while (clock() < 20000) {}\nsleep(20); }"),
      R"(TLE "waiting" 4 observed)");
  EXPECT_EQ(cause("a.c", c_with("volatile char input[9]; while (getchar() != EOF) {}\n"
                                "for (long i = 0; i < 20000000000; i++) input[i % 9] = 1;")),
            R"(TLE "slow" 6 observed)");
  playground_.write("sum/1.in", "31337 2");
  EXPECT_EQ(cause("a.c", c_with("for (long i = 0; i < 2000000000 && getchar() != 10; i++) {}\nprintf(\"%d\", a + b);")),
            R"(TLE "waiting" 5)");
}

TEST_F(Causes, OfTooMuchTimeInPython) {
  time_limit_ = "0.2";
  EXPECT_EQ(cause("a.py", "import time\ntime.sleep(20)\n"), R"(TLE "waiting" 2 observed)");
  EXPECT_EQ(cause("a.py", "n = 0\nwhile n < 10**9: n += 1\n"), R"(TLE "slow" 2 observed)");
  EXPECT_EQ(cause("a.py", "n = 10**6\nfor i in range(n):\n  for j in range(999):\n    if i == -j - 1:\n      n = 0\n"),
            R"(TLE "slow" 3 observed)");
  // Python handles the sampler's signal only in the small loop.
  EXPECT_EQ(
      cause("a.py", "v = [0] * 10**5\nfor i in range(10**6):\n  found = 1 in v\n  for j in range(2):\n    i += j\n"),
      R"(TLE "slow" 2 observed)");
}

TEST_F(Causes, OfTooMuchMemory) {
  const Words slow{"--language-time", "c=5,python3=5"};
  EXPECT_EQ(cause("a.c", c_with("for (int i = 0; i < 9000000; i++) {\n*(volatile char*)malloc(100) = 1; }"), slow),
            R"(MLE "memory" 6 observed)");
  EXPECT_EQ(cause("a.py", "n = 10**8\nv = [1] * n\n", slow), R"(MLE "memory" 2 observed)");
  EXPECT_THAT(cause("a.c",
                    "int f(int n) { volatile int v[9] = {n};\nreturn n > 90000000 ? 0 : f(n + 1) + v[0]; }\n"
                    "int main(void) { return f(0); }",
                    slow),
              HasSubstr(R"("stack" 2)"));
}

TEST_F(Causes, OfNearMisses) {
  EXPECT_EQ(cause("a.py", "a, b = input('Two numbers? ').split()\nprint(int(a) + int(b))\n"), R"(WA "prompt" 1)");
  EXPECT_EQ(cause("a.py", "print(31339)\nprint('There is no sum')\n"), R"(WA "prompt" 2 observed)");
  EXPECT_EQ(cause("a.py", "print(31339.0)\n"), R"(WA "number-format" null)");
  EXPECT_EQ(cause("a.py", "for n in 0, 31339: print(n, end='')\n"), R"(WA "number-format" null observed)");
  EXPECT_EQ(cause("a.c", c_with("printf(\"%d\", a + b); return 3;")), R"(RTE "exit-code" null)");
  playground_.write("sum/1.ans", "31337000000000\n");
  EXPECT_EQ(cause("a.c", c_with("printf(\"%I64d\", a * 1000000000LL);")), R"(WA "format" 5)");
}

TEST_F(Causes, APromptThatTheAnswerHasGetsNoHint) {
  playground_.write("sum/1.ans", "Enter your age\nin years > 5\n");
  for (const std::string prompt : {"Enter your age\\nin years > ", "\\nEnter\\tyour age in years > "}) {
    const Graded run = graded("a.py", "input('" + prompt + "')\nprint(6)\n");
    EXPECT_EQ(summary(run), "WA");
    EXPECT_EQ(run.json_at("/submissions/0/hint"), "");
  }
}

TEST_F(Causes, AreSoughtForOneSubmissionOrAPageOrWhenAskedFor) {
  const std::string crash = "print(1 // 0)\n";
  playground_.write("b.py", crash);
  EXPECT_EQ(cause("a.py", crash, {"--no-explain"}), "RTE");
  EXPECT_EQ(cause("a.py", crash, {"b.py"}), "RTE");
  for (const Words& more : {Words{"b.py", "--explain"}, {"b.py", "--html", "r.html"}, {"b.py", "--feedback", "pages"}})
    EXPECT_EQ(cause("a.py", crash, more), R"(RTE "division-by-zero" 1)") << more[1];
  EXPECT_THAT(playground_.gavel({"grade", "sum", "a.py"}).out, HasSubstr("1 | print(1 // 0)"));
  EXPECT_EQ(playground_.gavel({"grade", "sum", "a.py", "--explain", "--no-explain"}).code, 2);
}

TEST_F(Causes, AreStoredUnderTheFilesOwnName) {
  playground_.use_own_cache();
  const std::string source = c_with("printf(\"%d\", a / (b - 2));");
  EXPECT_EQ(cause("a.c", source), R"(RTE "division-by-zero" 5)");
  const Graded again = graded("a.c", source, {"--verbose"});
  EXPECT_EQ(summary(again), R"(RTE "division-by-zero" 5)");
  EXPECT_THAT(again.err, Not(HasSubstr("run: ")));
  EXPECT_EQ(graded("b.c", source).json_at("/submissions/0/cause/file"), R"("b.c")");
}

TEST_F(Causes, AProgramPrintsTheSameAddressesEveryTime) {
  if (playground_.start_program({"setarch", "-R", "true"}).wait().code != 0)
    GTEST_SKIP() << "not on this machine: fixed addresses";
  const std::string source = c_with("printf(\"%p%p\", (void*)&a, malloc(9));");
  const std::string first = graded("a.c", source, {"--rejudge", "--no-explain"}).submissions.at(0).message;
  EXPECT_EQ(graded("a.c", source, {"--rejudge", "--no-explain"}).submissions.at(0).message, first);
}

class Sanitize : public Causes {
 protected:
  const std::string hidden_ = c_with("int* v = calloc(b, 4);\nprintf(\"%d\", a + b + (((volatile int*)v)[b] == 123));");
  const Words search_{"--reference", playground_.write("right.c", kSumInC), "--spec", "a: 1..9, b: 1..9"};

  Finished run(Words arguments) const {
    arguments.insert(arguments.end(), search_.begin(), search_.end());
    return playground_.gavel(arguments);
  }
};

TEST_F(Sanitize, RejectsUndefinedBehaviourWhereTheOutputIsRight) {
  EXPECT_EQ(cause("a.c", hidden_), "AC");
  EXPECT_EQ(cause("a.c", hidden_, {"--sanitize"}), R"(RTE "out-of-bounds" 6)");
  EXPECT_EQ(cause("a.c", kSumInC, {"--sanitize"}), "AC");
  EXPECT_EQ(cause("a.py", kSumInPython, {"--sanitize"}), "AC");
}

TEST_F(Sanitize, RejectsAnUnsetVariableWhereTheOutputIsRight) {
  if (!playground_.has_gcc(12)) GTEST_SKIP() << kNeedsFilling;
  EXPECT_EQ(
      cause("a.c", c_with("volatile int n[9];\nprintf(\"%d\", a + b + (n[b] == (int)0xFEFEFEFE));"), {"--sanitize"})
          .substr(0, 19),
      R"(RTE "uninitialised")");
}

TEST_F(Sanitize, MakesItAFindingOfStressWhichOtherwiseWarns) {
  playground_.write("a.c", hidden_);
  const Finished warned = run({"stress", "a.c", "--count", "5"});
  EXPECT_EQ(warned.code, 0) << warned;
  EXPECT_THAT(warned.out, HasSubstr("cause: a.c:6: "));
  const Finished found = run({"stress", "a.c", "--count", "5", "--sanitize"});
  EXPECT_EQ(found.code, 1) << found;
  EXPECT_THAT(found.out, HasSubstr("cause: a.c:6: "));
  EXPECT_THAT(found.out, HasSubstr(" --sanitize\n"));
}

TEST_F(Sanitize, MakesItAFindingOfHarden) {
  playground_.write("sum/1.in", "3 2\n");
  playground_.write("sum/1.ans", "5\n");
  playground_.write("hider.c", hidden_);
  EXPECT_THAT(run({"harden", "sum", "hider.c", "--seconds", "1"}).out, Not(HasSubstr("RTE")));
  EXPECT_THAT(run({"harden", "sum", "hider.c", "--seconds", "2", "--sanitize"}).out, HasSubstr("RTE"));
}

}  // namespace
}  // namespace gavel::testing
