// Toolchains as users have them: in virtual environments, with libraries of their own, in new versions.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

class Toolchains : public ::testing::Test {
 protected:
  void SetUp() override {
    here_.use_own_cache();
    write_sum_problem(here_, "sum", 1);
  }

  // "WA AC*", where a star marks a stored result.
  std::string outcome(const Words& arguments) const {
    Words words;
    for (const GradedSubmission& one : grade(here_, arguments).submissions) {
      words.push_back(one.verdict + (!one.tests.empty() && one.tests[0].cached ? "*" : ""));
    }
    return join(words, " ");
  }

  void put_first_on_path(const std::string& folder) {
    here_.environment["PATH"] = (here_ / folder).string() + ":/usr/bin:/bin";
  }

  Playground here_;
};

TEST_F(Toolchains, AChangedLibraryIsNoticed) {
  const std::string lib = here_ / "lib";
  here_.write(".config/gavel/languages.yaml", replace_all("c: {environment: {CPATH: @}, readable: [@]}\n"
                                                          "python3: {environment: {PYTHONPATH: @}, readable: [@]}\n",
                                                          "@", lib));
  here_.write("a.c", "#include <deep/course.h>\n" + replace_all(kSumInC, "a + b", "a OP b"));
  here_.write("b.py", "import course\nprint(course.add(*map(int, input().split())))\n");
  const auto write_library = [&](const std::string& sign) {
    here_.write("lib/deep/course.h", "#define OP " + sign + "\n");
    here_.write("lib/course.py", "def add(a, b): return a " + sign + " b\n");
  };
  write_library("-");
  EXPECT_EQ(outcome({"sum", "a.c", "b.py"}), "WA WA");
  here_.write("lib/__pycache__/course.pyc", "");
  EXPECT_EQ(outcome({"sum", "a.c", "b.py"}), "WA* WA*");
  write_library("+");
  EXPECT_EQ(outcome({"sum", "a.c", "b.py"}), "AC AC");
}

TEST_F(Toolchains, TheActiveVenvIsUsed) {
  here_.write("a.py", "import course\nprint(course.total(input()))\n");
  for (const std::string kind : {"--symlinks", "--copies"}) {
    const std::string venv = "my [venv] " + kind;
    const Finished made = here_.start_program({"python3", "-m", "venv", "--without-pip", kind, venv}).wait();
    if (made.code != 0) GTEST_SKIP() << made;
    const fs::path packages = list_folder(here_ / venv / "lib").at(0) / "site-packages";
    put_first_on_path(venv + "/bin");
    write_file(packages / "course.py", "def total(line): return 0\n");
    EXPECT_EQ(outcome({"sum", "a.py"}), "WA") << kind;
    write_file(packages / "course.py", "def total(line): return sum(map(int, line.split()))\n");
    EXPECT_EQ(outcome({"sum", "a.py"}), "AC") << kind;
    here_.environment.erase("PATH");
  }
}

TEST_F(Toolchains, JavasCompactSourceRuns) {
  const Finished javac = here_.start_program({"javac", "-version"}).wait();
  if (javac.code != 0 || natural_less(javac.out, "javac 25")) GTEST_SKIP() << "not on this machine: Java 25";
  here_.write("my solution.java", R"(record Main(int a, int b) {}
void main() { var in = new Scanner(System.in); var pair = new Main(in.nextInt(), in.nextInt()); IO.println(pair.a + pair.b); })");
  EXPECT_EQ(outcome({"sum", "my solution.java"}), "AC");
}

// Its compiler takes too long unless a warm-up has left the library that the source names.
TEST_F(Toolchains, AStandardLibraryIsCompiledOnceAndNotOnTheSubmissionsTime) {
  here_.write(".config/gavel/languages.yaml", R"yaml(slow:
  extensions: [.slow]
  program: sh
  warm_up:
    - ["{program}", -c, "seq 1000 > .warm/common"]
    - ["{program}", -c, "seq 1000 > .warm/common; seq 1000 > .warm/rare"]
  compile: ["{program}", -c, 'grep -q 999 ".warm/$(cat "$0")" || sleep 20', "{entry}"]
  run: ["{program}", -c, "read a b; echo $((a + b))"]
)yaml");
  here_.write("problem/problem.yaml",
              "problem_format_version: 2025-09\nlimits: {time_limit: 1, compilation_time: 1}\n");
  write_sum_problem(here_, "problem/data/secret", 1);
  const auto warm_ups = [&](const std::string& source) {
    const Graded graded = grade(here_, {"problem", here_.write("a.slow", source)});
    EXPECT_EQ(graded["a.slow"].verdict, "AC") << graded;
    return std::ranges::count_if(split_lines(graded.err), [](auto line) { return contains(line, "standard library"); });
  };
  EXPECT_EQ(warm_ups("common"), 1);
  EXPECT_EQ(warm_ups("common\n"), 0);
  EXPECT_EQ(warm_ups("rare"), 1);
  EXPECT_EQ(warm_ups("rare\n"), 0);
}

TEST_F(Toolchains, AFirstLineChoosesPyPyOnlyWhereItIsInstalled) {
  here_.write("problem/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5}\nlanguages: python3\n");
  write_sum_problem(here_, "problem/data/secret", 1);
  here_.write("class/ann/main.py", "#!/usr/bin/env pypy3\nimport helper\n");
  here_.write("class/ann/helper.py", kSumInPython);
  for (const auto& [program, language] : {std::pair("python3", "pypy3"), std::pair("no-such-pypy", "python3")}) {
    here_.write("table.yaml", std::string("pypy3: {program: ") + program + "}\n");
    const Graded graded = grade(here_, {"problem", "class", "--languages", "table.yaml"});
    ASSERT_EQ(graded.submissions.size(), 1) << graded;
    EXPECT_EQ(graded.submissions[0].language + " " + graded.submissions[0].verdict, language + std::string(" AC"));
  }
}

TEST_F(Toolchains, AUsersRowCanClearWhatItInherits) {
  here_.write(".config/gavel/languages.yaml",
              "kotlin: {program: sh, run: ['{program}', '{folder}/{entry}'], compile: [], locate: {}}\n");
  EXPECT_EQ(outcome({"sum", here_.write("a.kt", "read a b; echo $((a + b))\n")}), "AC");
}

}  // namespace
}  // namespace gavel::testing
