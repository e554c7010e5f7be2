#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

class Building : public ::testing::Test {
 protected:
  void SetUp() override { write_sum_problem(playground_); }

  // How many programs were run with these words in their command.
  static long runs(const Graded& graded, std::string_view words) {
    return std::ranges::count_if(split_lines(graded.err), [&](std::string_view line) { return contains(line, words); });
  }

  Playground playground_;
};

TEST_F(Building, NamesAMissingToolchainAndGradesTheRest) {
  playground_.write(".config/gavel/languages.yaml", "java: {program: no-such-javac}\n");
  const Graded graded = grade(playground_, {"sum", playground_.write("A.java", ""), playground_.write("b.c", kSumInC)});
  EXPECT_EQ(graded.code, 3);
  EXPECT_EQ(graded["A.java"].verdict, "JE");
  EXPECT_EQ(graded["A.java"].score, std::nullopt);
  EXPECT_THAT(graded["A.java"].message, HasSubstr("the toolchain for Java is missing: no-such-javac"));
  EXPECT_EQ(graded["b.c"].verdict, "AC");
}

TEST_F(Building, DoesNotBlameASubmissionForABrokenToolchain) {
  playground_.write("table.yaml",
                    "c: {compile: ['{program}', --no-such-flag]}\n"
                    "python3: {run: ['{program}', --no-such-flag, '{entry}']}\n");
  const Graded graded = grade(playground_, {"sum", playground_.write("a.c", kSumInC),
                                            playground_.write("b.py", kSumInPython), "--languages", "table.yaml"});
  for (const char* file : {"a.c", "b.py"}) {
    EXPECT_EQ(graded[file].verdict, "JE");
    EXPECT_THAT(graded[file].message, HasSubstr("does not work in the sandbox"));
  }
}

TEST_F(Building, CallsALibraryACompileError) {
  playground_.write("table.yaml",
                    "object:\n  extensions: [.obj]\n  program: gcc\n  compile: ['{program}', -fsyntax-only, -xc, "
                    "'{sources}']\n  run: ['{folder}/{output}']\n");
  const Graded graded = grade(playground_, {"sum", playground_.write("a.obj", "int a;"), "--languages", "table.yaml"});
  EXPECT_EQ(graded["a.obj"].verdict, "CE");
  EXPECT_THAT(graded["a.obj"].message, HasSubstr("is a library"));
}

TEST_F(Building, CallsGoOutsidePackageMainACompileError) {
  const Graded graded = grade(playground_, {"sum", playground_.write("a.go", "package sum\nfunc main() {}\n")});
  if (contains(graded["a.go"].message, "the toolchain for Go is missing")) GTEST_SKIP() << "needs Go";
  EXPECT_EQ(graded["a.go"].verdict, "CE");
  EXPECT_THAT(graded["a.go"].message, HasSubstr("main package"));
}

TEST_F(Building, TakesANewLanguageFromTheUsersTable) {
  playground_.write("table.yaml",
                    "shell:\n  extensions: [.sh]\n  program: sh\n  run: ['{program}', '{folder}/{entry}']\n");
  playground_.write("a.sh", "read a b; echo $((a + b))\n");
  const Graded graded = grade(playground_, {"sum", "a.sh", "--languages", "table.yaml"});
  EXPECT_EQ(graded["a.sh"].verdict, "AC") << graded["a.sh"].message;
  EXPECT_EQ(graded["a.sh"].language, "shell");

  playground_.write("table.yaml", "shell:\n  extensions: [.sh]\n  run: sh {entry}\n");
  const Graded refused = grade(playground_, {"sum", "a.sh", "--languages", "table.yaml"});
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("table.yaml:3: run: expected a list"));
}

TEST_F(Building, CachesByContentAndSurvivesADamagedCache) {
  playground_.use_own_cache();
  const auto compiles = [&](const std::string& name, const std::string& source) {
    const Graded graded = grade(playground_, {"sum", playground_.write(name, source), "--verbose", "--rejudge"});
    EXPECT_EQ(graded[name].verdict, "AC");
    return runs(graded, "-std=gnu17");
  };
  EXPECT_EQ(compiles("a.c", kSumInC), 1);
  EXPECT_EQ(compiles("moved/a.c", kSumInC), 0);
  EXPECT_EQ(compiles("a.c", std::string(kSumInC) + "// changed\n"), 1);
  for (const fs::path& entry : list_files(playground_ / "cache/gavel/builds")) fs::resize_file(entry, 5000);
  EXPECT_EQ(compiles("a.c", kSumInC), 1);
  playground_.write(".config/gavel/languages.yaml", "c: {environment: {OTHER: setting}}\n");
  EXPECT_EQ(compiles("a.c", kSumInC), 1);
}

TEST_F(Building, DoesNotTryALinkerThatIsMissing) {
  playground_.use_own_cache();
  playground_.write("table.yaml", "c: {link: [{flags: [-fuse-ld=none], needs: ld.none}, {flags: [-lm]}]}\n");
  const Graded graded = grade(playground_, {"sum", playground_.write("a.c", kSumInC), "--languages", "table.yaml"});
  EXPECT_EQ(graded["a.c"].verdict, "AC");
}

TEST_F(Building, GradesWithoutAWritableCache) {
  playground_.environment["XDG_CACHE_HOME"] = playground_ / playground_.write("a file", "");
  const Graded graded = grade(playground_, {"sum", playground_.write("a.c", kSumInC)});
  EXPECT_EQ(graded["a.c"].verdict, "AC");
  EXPECT_THAT(graded.err, HasSubstr("not being cached"));
}

// A small header stands in for <bits/stdc++.h>, to keep the test quick.
TEST_F(Building, PrecompilesAHeaderOnlyWhenItPaysAndMeansTheSame) {
  playground_.use_own_cache();
  playground_.write(".config/gavel/languages.yaml", "c: {precompile: {header: assert.h, flags: [-x, c-header]}}\n");
  const auto add = [&](const std::string& name, const std::string& start) {
    return playground_.write(name, start + "#include <assert.h>\n" + kSumInC + "// " + name + "\n");
  };
  EXPECT_EQ(runs(grade(playground_, {"sum", add("first.c", ""), "-v"}), "precompiled.h"), 0);

  for (const char* name : {"a", "b", "c", "d"}) add(std::string("class/") + name + ".c", "");
  playground_.write("class/macro.c", std::string("#define NDEBUG\n#include <assert.h>\n") + kSumInC +
                                         "__attribute__((constructor)) void before(void) { assert(0); }\n");
  const Graded many = grade(playground_, {"sum", "class", "-v", "--jobs", "1", "--require-ac"});
  EXPECT_EQ(many.code, 0) << many.out;
  EXPECT_EQ(runs(many, "-x c-header"), 1);
  EXPECT_EQ(runs(many, " -include "), 4);

  const Graded refused = grade(playground_, {"sum", add("broken.c", "#include <assert.h>\n}\n"), "-v", "--no-explain"});
  EXPECT_EQ(runs(refused, "./broken.c") - runs(refused, " -include "), 1) << "a failure is repeated without the header";

  const auto damage = [&] {
    for (const fs::path& file : list_files(playground_ / "cache/gavel/headers")) {
      if (file.extension() != ".gch") continue;
      std::string bytes = read_file(file, mib(100));
      write_file(file, bytes.replace(bytes.size() / 2, 4096, 4096, 'x'));
    }
  };
  damage();
  const Graded damaged = grade(playground_, {"sum", add("last.c", ""), "-v"});
  EXPECT_EQ(damaged["last.c"].verdict, "AC");
  EXPECT_EQ(runs(damaged, " -include "), 0);
  for (const char* name : {"a", "b", "c", "d", "e"}) add(std::string("later/") + name + ".c", "");
  EXPECT_EQ(runs(grade(playground_, {"sum", "later", "-v", "--jobs", "1"}), "-x c-header"), 1);

  damage();
  for (const char* name : {"a", "b", "c", "d", "e", "f"}) add(std::string("again/") + name + ".c", "");
  const Graded mended = grade(playground_, {"sum", "again", "-v", "--jobs", "1"});
  EXPECT_EQ(runs(mended, "-x c-header"), 1);
  EXPECT_EQ(runs(mended, " -include "), 5) << "the command that found the damage uses the new header";
}

TEST_F(Building, APragmaMeansTheSameWithAPrecompiledHeader) {
  playground_.use_own_cache();
  playground_.write("p/1.in", "");
  playground_.write("p/1.ans", "?\n");
  for (const std::string name : {"a", "b", "c", "d", "e"}) {
    playground_.write("class/" + name + ".cpp", R"(#pragma GCC optimize("Ofast")
#include <array>
#include <cstdio>
#define JOIN(a, b) a##b
#define TEXT(a) #a
#define VALUE(a) TEXT(a)
int main() { std::puts(VALUE(JOIN(_, _FAST_MATH__))); }
)");
  }
  const Graded quick = grade(playground_, {"p", "class", "-v", "--jobs", "1", "--no-explain"});
  EXPECT_EQ(runs(quick, " -include "), 5);
  EXPECT_EQ(quick["e.cpp"].message,
            grade(playground_, {"p", "class/e.cpp", "--no-shortcuts", "--no-explain"})["e.cpp"].message);
}

TEST_F(Building, OpensATableWithKeysThatMeanNothingNow) {
  playground_.write("table.yaml", "c: {replaceable: true}\njava: {javac_practice: '', starts_warm: false}\n");
  EXPECT_EQ(grade(playground_, {"sum", playground_.write("a.c", kSumInC), "--languages", "table.yaml"})["a.c"].verdict,
            "AC");
}

TEST_F(Building, GivesJavaTheSameHashCodesEveryWay) {
  if (!playground_.has_program("javac")) GTEST_SKIP() << "needs Java";
  playground_.write("Main.java", R"(class Main { public static void main(String[] words) {
  new java.util.Scanner(System.in).nextInt();
  System.out.println(new Object().hashCode());
} })");
  const Graded usual = grade(playground_, {"sum", "Main.java", "--no-explain", "--rejudge", "-v"});
  EXPECT_GT(runs(usual, " -XX:SharedArchiveFile="), 0);
  EXPECT_THAT(usual["Main.java"].message, HasSubstr("got"));
  EXPECT_EQ(usual["Main.java"].message,
            grade(playground_, {"sum", "Main.java", "--no-explain", "--no-shortcuts"})["Main.java"].message);
}

TEST_F(Building, TriesOnlyOnceToPrecompileLinesThatDrawAWarning) {
  playground_.use_own_cache();
  playground_.write(".config/gavel/languages.yaml", "c: {precompile: {header: assert.h, flags: [-x, c-header]}}\n");
  for (const std::string round : {"first", "second"}) {
    for (const char* name : {"a", "b", "c", "d", "e"}) {
      playground_.write(round + "/" + name + ".c", "#pragma GCC optimize(\"no-such-thing\")\n#include <assert.h>\n" +
                                                       std::string("int main(void) {}\n// ") + round + name + "\n");
    }
    const Graded graded = grade(playground_, {"sum", round, "-v", "--jobs", "1", "--no-explain"});
    EXPECT_EQ(graded["e.c"].verdict, "WA");
    EXPECT_EQ(runs(graded, "-x c-header"), round == "first" ? 1 : 0);
    EXPECT_EQ(runs(graded, " -include "), 0);
  }
}

}  // namespace
}  // namespace gavel::testing
