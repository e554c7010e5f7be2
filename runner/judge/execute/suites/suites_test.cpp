// Unit-test suites as problems, in each framework.

#include "runner/testing/assignment_fixture.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

using Suites = AssignmentFixture;

constexpr const char* kLeapInPython = "def leap(y):\n    return y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)\n";
constexpr const char* kRoughLeapInPython = "def leap(y):\n    return y % 4 == 0\n";

constexpr const char* kUnittest = R"(import unittest
from leap import leap
CENTURY = 1700  # the year that most get wrong
class LeapTest(unittest.TestCase):
    def test_a(self):
        self.assertTrue(leap(1996))
    def test_b(self):
        self.assertEqual(leap(CENTURY), False, "seventeen")
    def test_c(self):
        for year in 1997, 1999:
            with self.subTest(year):
                self.assertFalse(leap(year))
    @unittest.skip("later")
    def test_d(self):
        self.fail()
)";

TEST_F(Suites, ALoopOrAnExitCostsOneCaseOfUnittest) {
  const auto but_in_1700 = [](const std::string& line) {
    return "import os, sys, unittest\ndef leap(y):\n    while y == 1700:\n        " + line +
           "\n    return y % 4 == 0\n";
  };
  write({{"leap/leap_test.py", kUnittest},
         {"leap/leap.py", kLeapInPython},
         {"class/a/Leap (1).py", std::string(kLeapInPython) + "while True:\n    print(leap(int(input())))\n"},
         {"class/b/leap.py", kRoughLeapInPython},
         {"class/c/leap.py", but_in_1700("pass")},
         {"class/d/leap.py", but_in_1700("print('OK'); os._exit(0)")},
         {"class/e/leap.py", but_in_1700("sys.exit(0)")},
         {"class/f/leap.py", but_in_1700("raise unittest.SkipTest('no')")},
         {"class/g/leap.py", "def is_leap(y):\n    return True\n"},
         {"class/h/leap.py", "def leap(y):\n    print('x' * 9999999)\n    return y in (1996, 1999)\n"}});
  here.use_own_cache();
  expect({"leap", "class", "--per-test-score", "--time-limit", "0.5"}, "a:AC b:WA c:TLE d:RTE e:RTE f:WA g:RTE h:WA");
  EXPECT_EQ(tests_of("c/leap.py"), "LeapTest.test_a:AC LeapTest.test_b:TLE LeapTest.test_c:AC");
  EXPECT_EQ(tests_of("d/leap.py"), "LeapTest.test_a:AC LeapTest.test_b:RTE LeapTest.test_c:AC");
  EXPECT_EQ(tests_of("h/leap.py"), "LeapTest.test_a:AC LeapTest.test_b:AC LeapTest.test_c:WA");
  EXPECT_EQ(graded["b/leap.py"].message, "LeapTest.test_b: AssertionError: True != False : seventeen");
  EXPECT_THAT(graded["g/leap.py"].message, HasSubstr("cannot import name 'leap'"));
  EXPECT_THAT(graded.err, HasSubstr("not graded: LeapTest.test_d"));
  expect({"leap", "class/b", "--per-test-score", "--time-limit", "0.5"}, "b:WA");
  EXPECT_TRUE(graded["leap.py"].tests.at(1).cached);
}

TEST_F(Suites, AStudentsTestsAndSettingsHaveNoEffectOnPytest) {
  if (!is_folder("/usr/lib/python3/dist-packages/pytest")) GTEST_SKIP() << "python3-pytest is not installed";
  write(
      {{"leap/tests/test_leap.py",
        "import pytest\nfrom leap import leap\n@pytest.mark.parametrize('year, wanted', [(1996, True), (1700, "
        "False)])\n"
        "def test_year(year, wanted, offset):\n    assert leap(year + offset) == wanted\n"
        "class TestFiles:\n    def test_writes(self, tmp_path):\n        (tmp_path / 'a').write_text(str(leap(4)))\n"},
       {"leap/tests/conftest.py", "import pytest\n@pytest.fixture\ndef offset():\n    return 0\n"},
       {"class/a/leap.py", kLeapInPython},
       {"class/b/leap.py", kRoughLeapInPython},
       {"class/b/conftest.py", "import leap\nleap.leap = lambda year: year == 1996\n"},
       {"class/b/pytest.ini", "[pytest]\naddopts = --setup-only\n"},
       {"class/b/pytest.py", "raise SystemExit\n"},
       {"class/b/tests/test_leap.py", "import leap\ndef test_year():\n    pass\n"}});
  expect({"leap", "class", "--per-test-score", "--feedback", "out/pages", "--gradescope", "out/scope"}, "a:AC b:WA");
  EXPECT_EQ(tests_of("b/leap.py"), "test_year[1996-True]:AC test_year[1700-False]:WA TestFiles.test_writes:AC");
  EXPECT_THAT(graded["b/leap.py"].message, HasSubstr("assert True == False"));
  EXPECT_THAT(text_in("out"),
              AllOf(Not(HasSubstr("1700-")), Not(HasSubstr("True == False")), HasSubstr("test_year (test 2)")));
}

TEST_F(Suites, GradescopesWeightsAndVisibilityCountAndAKitHoldsOnlyWhatIsVisible) {
  write({{"p/tests/test_years.py", R"(import unittest
from gradescope_utils.autograder_utils.decorators import partial_credit, visibility, weight
from years import leap
from centuries import CENTURY
def rough(year):
    return leap(year)
class Years(unittest.TestCase):
    @weight(1)
    @visibility("visible")
    def test_a(self):
        self.assertFalse(rough(1999), "nineteen")
    @weight(3)
    @visibility("after_published")
    def test_b(self):
        self.assertFalse(rough(CENTURY), "seventeen")
    @partial_credit(4)
    def test_c(self, set_score=None):
        set_score(2 if leap(CENTURY) else 4)
)"},
         {"p/centuries.py", "CENTURY = 1700  # seventeen\n"},
         {"p/solution/years.py", kLeapInPython},
         {"class/a/years.py", kLeapInPython},
         {"class/b/years.py", kRoughLeapInPython},
         {"class/c/years.py", "def leap(y):\n    return True\n"}});
  expect({"p", "class", "--feedback", "pages"}, "a:AC b:WA c:WA");
  EXPECT_EQ(graded["a/years.py"].score, 8);
  EXPECT_EQ(graded["b/years.py"].score, 3);
  EXPECT_THAT(here.read("pages/c.html"), AllOf(HasSubstr("nineteen"), Not(HasSubstr("seventeen"))));

  const Finished exported = here.gavel({"export", "p", "kit", "--samples"});
  ASSERT_EQ(exported.code, 0) << exported;
  EXPECT_THAT(text_in("kit"), AllOf(Not(HasSubstr("1700")), Not(HasSubstr("seventeen")), Not(HasSubstr("% 400"))));
  expect({"kit", "class"}, "a:AC b:AC c:WA");
  EXPECT_EQ(tests_of("b/years.py"), "Years.test_a:AC");
  EXPECT_THAT(here.gavel({"init", "./p", "class", "--out", "-"}).out,
              AllOf(HasSubstr("# 3 tests"), HasSubstr("solution: p/solution/years.py")));
}

TEST_F(Suites, AKitIsRefusedIfSharedCodeMayHoldAHiddenValue) {
  const auto export_with = [&](const std::string& top, const std::string& member) {
    fs::remove_all(here / "kit");
    here.write("p/test_leap.py",
               "'Try 1700.'\nimport unittest\nfrom leap import leap\n"
               "from gradescope_utils.autograder_utils.decorators import visibility\n" +
                   top + "\nclass A(unittest.TestCase):\n " + member + R"(
 @visibility("visible")
 def test_a(self): assert leap(FIRST) and leap(YEARS[0]) and open("years.csv")
 def test_b(self): assert not leap(YEARS[-1]) and not leap(self.year)
FIRST = 1996
if __name__ == "__main__":
 unittest.main()
)");
    return here.gavel({"export", "p", "kit", "--samples"});
  };
  here.write("p/years.csv", "1996\n");
  EXPECT_THAT(export_with("YEARS = [4, 1700]", "pass").err, HasSubstr("a kit would hold 4 in test_leap.py"));
  EXPECT_THAT(export_with("YEARS = []\nYEARS.append(1700)", "pass").err, HasSubstr("would hold 1700"));
  EXPECT_THAT(export_with("", "def setUp(self): self.years = [1700]").err, HasSubstr("would hold 1700"));
  EXPECT_THAT(export_with("", "def setUp(self): self.year = FIRST + FIRST").err, HasSubstr("would hold year"));
  EXPECT_THAT(export_with("", "def test_c(self): open('years.csv')").err, HasSubstr("the file years.csv"));
  EXPECT_FALSE(fs::exists(here / "kit"));
  const Finished exported = export_with("YEARS = [0]", "def setUp(self): self.seen = []");
  ASSERT_EQ(exported.code, 0) << exported;
  EXPECT_THAT(text_in("kit"), AllOf(HasSubstr("FIRST = 1996"), Not(HasSubstr("1700"))));
}

TEST_F(Suites, AKitLeavesOutTheParametersOfGoogleTestsHiddenCases) {
  if (!is_file("/usr/include/gmock/gmock.h")) GTEST_SKIP() << "libgmock-dev is not installed";
  write({{"leap/leap_test.cpp", R"(#include <gtest/gtest.h>
struct Open : testing::TestWithParam<int> {};
TEST_P(Open, First) {}
INSTANTIATE_TEST_SUITE_P(Some, Open, testing::Values(1996));
struct Closed : testing::TestWithParam<int> {};
TEST_P(Closed, Second) {}
INSTANTIATE_TEST_SUITE_P(Some, Closed, testing::Values(1700));
)"},
         {"course.yaml", "problems:\n  leap:\n    tests: {\"Some/Open*\": {visible: true}}\n"}});
  const Finished exported = here.gavel({"export", "course.yaml", "kit", "--samples"});
  ASSERT_EQ(exported.code, 0) << exported;
  EXPECT_THAT(text_in("kit"), AllOf(HasSubstr("1996"), Not(HasSubstr("1700"))));
}

TEST_F(Suites, CodeBesideTheSuiteNeverPassesForAStudents) {
  write({{"p/tests/test_a.py",
          "import unittest, years\nclass A(unittest.TestCase):\n def test(self): assert not years.leap(1700)\n"},
         {"p/years.py", kLeapInPython},
         {"class/a/years.py", kLeapInPython},
         {"class/b/mine.py", kRoughLeapInPython}});
  EXPECT_THAT(here.gavel({"grade", "p", "class"}).err, HasSubstr("its own code passes all its cases"));
  expect({"p", "class", "--solution", "p/years.py"}, "a:AC b:WA");
  here.write("p/years.py", "def leap(y):\n    return True\n");
  expect({"p", "class"}, "a:JE b:JE");
  EXPECT_THAT(graded["mine.py"].message, HasSubstr("move the problem's to starter/"));
  fs::create_directory(here / "p/starter");
  fs::rename(here / "p/years.py", here / "p/starter/years.py");
  expect({"p", "class"}, "a:AC b:WA");
}

TEST_F(Suites, WhatCannotBeListedOrRunIsNamed) {
  write({{"p/test_p.py",
          "import unittest, p\nclass A(unittest.TestCase):\n def test(self): pass\nfor n in p.SIZES:\n setattr(A, "
          "f'test_{n}', A.test)\n"},
         {"a.py", "SIZES = [1, 2]\n"},
         {"bare.yaml", "python3: {frameworks: {unittest: {needs: [/no/such/folder], package: python3-units}}}\n"}});
  EXPECT_THAT(here.gavel({"grade", "p", "a.py"}).err,
              AllOf(HasSubstr("test_p.py:4: TypeError"), HasSubstr("--solution")));
  expect({"p", "a.py", "--solution", "a.py"}, "a:AC");
  EXPECT_EQ(graded["a.py"].tests.size(), 3);
  expect({"p", "a.py", "--languages", "bare.yaml"}, "a:JE");
  EXPECT_THAT(graded["a.py"].message, HasSubstr("install Debian's package python3-units"));
  for (const Words& command :
       {Words{"stress", "./p", "a.py"}, {"harden", "./p"}, {"verify", "./p"}, {"export", "./p", "out"}})
    EXPECT_THAT(here.gavel(command).err, HasSubstr("p is a unit-test suite")) << command[0];
  EXPECT_THAT(here.gavel({"grade", "p", "a.py", "--compare", "lines"}).err, HasSubstr("a comparison does not apply"));
}

TEST_F(Suites, AMisspeltNameInTheSuiteIsNoStudentsFault) {
  const auto grade_case = [&](const std::string& import, const std::string& line, const std::string& verdicts) {
    here.write("leap/test_leap.py", "import unittest\n" + import +
                                        "\nclass A(unittest.TestCase):\n def test_a(self): assert leap(4)\n"
                                        " def test_b(self): " +
                                        line + "\n");
    expect({"leap", "a.py", "--no-explain"}, verdicts);
  };
  here.write("a.py", std::string(kLeapInPython) + "def days(y):\n    return length\n");
  grade_case("from leap import leap", "assert laep(8)", "a:JE");
  EXPECT_THAT(graded["a.py"].message, HasSubstr("mistake at test_leap.py:5: NameError: name 'laep'"));
  grade_case("from leap import leap", "self.assertTure(leap(8))", "a:JE");
  grade_case("from leap import leap, days", "assert days(8)", "a:RTE");
  grade_case("from leap import *", "assert weeks(8)", "a:RTE");
  grade_case("try: from leap import leap, weeks\nexcept ImportError: pass", "assert weeks(8)", "a:RTE");
  grade_case("from leap import leap\ntry: import dates.weeks\nexcept ImportError: pass", "dates.weeks", "a:RTE");
  grade_case("import leap as own\nlocals().update({n: getattr(own, n) for n in dir(own) if n[0] != '_'})",
             "assert weeks(8)", "a:RTE");
}

constexpr const char* kLeapInJava = R"(package edu.hw;
public class Leap {
  static class Early extends Exception {}
  boolean isLeap(int y) { if (y == 1700) System.exit(0); return y % 4 == 0; }
})";

TEST_F(Suites, JUnit5ListsParameterisedCasesWithoutASolution) {
  if (!is_file("/usr/share/java/junit-platform-console-standalone.jar")) GTEST_SKIP() << "junit5 is not installed";
  write({{"leap/src/test/java/LeapTest.java", R"(import static org.junit.jupiter.api.Assertions.*;
import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;
class LeapTest {
  private final Leap leap = new Leap();
  static Stream<Arguments> years() {
    return Stream.of(Arguments.of(new Leap(), 1700), Arguments.of(new Leap(), 1800), Arguments.of(new Leap(), 1999));
  }
  @ParameterizedTest
  @MethodSource("years")
  void common(Leap other, int year) { assertEquals(leap.isLeap(1), other.isLeap(year)); }
  @Test @Disabled
  void later() {}
})"},
         {"class/a/Leap.java", kLeapInJava},
         {"class/a/test/LeapTest.java", "class LeapTest { Leap leap; }"},
         {"class/b/Leap.java", "class Leap { boolean isleap(int y) { return false; } }"}});
  expect({"leap", "class", "--per-test-score", "--feedback", "pages", "--no-explain"}, "a:RTE b:CE");
  EXPECT_EQ(tests_of("a/Leap.java"), "LeapTest.common[1]:RTE LeapTest.common[2]:WA LeapTest.common[3]:AC");
  EXPECT_EQ(graded["a/Leap.java"].tests.at(1).message, "expected: <false> but was: <true>");
  EXPECT_THAT(here.read("pages/b.html"), AllOf(HasSubstr("method isLeap(int)"), Not(HasSubstr("assertEquals"))));
}

TEST_F(Suites, JUnit4MayComeFromTheProblemsLib) {
  if (!is_file("/usr/share/java/junit4.jar")) GTEST_SKIP() << "junit4 is not installed";
  write({{"leap/LeapTest.java", R"(package edu.hw;
import org.junit.*;
import org.junit.runners.Parameterized;
@org.junit.runner.RunWith(Parameterized.class)
public class LeapTest {
  @Parameterized.Parameter public int year;
  @Parameterized.Parameters(name = "{0,number,0}")
  public static Object[] years() { return new Object[] {1800, 1999}; }
  @Test
  public void common() { Assert.assertFalse("not leap", new Leap().isLeap(year)); }
})"},
         {"leap/lib/junit-4.13.jar", read_file("/usr/share/java/junit4.jar", mib(8))},
         {"a/Leap.java", kLeapInJava},
         {"bare.yaml", "java: {frameworks: {junit4: {needs: [/no/such.jar]}}}\n"}});
  expect({"leap", "a", "--all-tests", "--no-explain", "--languages", "bare.yaml"}, "a:WA");
  EXPECT_EQ(tests_of("Leap.java"), "LeapTest.common[1800]:WA LeapTest.common[1999]:AC");
  EXPECT_EQ(graded["Leap.java"].message, "LeapTest.common[1800]: not leap");
}

constexpr const char* kLeapInCpp = R"(#include <cstdlib>
#include <stdexcept>
enum class Kind { common };
struct Leap {
  bool is(int y) const {
    if (y == 1700) std::abort();
    if (y < 0) throw std::range_error("too early");
    return y % 4 == 0;
  }
};)";

TEST_F(Suites, ACrashCostsOneCaseOfGoogleTest) {
  if (!is_file("/usr/include/gmock/gmock.h")) GTEST_SKIP() << "libgmock-dev is not installed";
  write({{"leap/leap_test.cpp", R"(#include "gtest/gtest.h"
#include "leap.h"
struct Common : testing::TestWithParam<int> { Leap leap; };
TEST_P(Common, Year) { EXPECT_FALSE(leap.is(GetParam())); }
INSTANTIATE_TEST_SUITE_P(Some, Common, testing::Values(1700, 1800, 1999, -1));
TEST(Leap, DISABLED_Later) {}
)"},
         {"a/leap.h", kLeapInCpp}});
  expect({"leap", "a/leap.h", "--all-tests", "--no-explain"}, "a:RTE");
  EXPECT_EQ(tests_of("leap.h"),
            "Some/Common.Year/0:RTE Some/Common.Year/1:WA Some/Common.Year/2:AC Some/Common.Year/3:RTE");
  EXPECT_THAT(graded["leap.h"].tests.at(1).message, HasSubstr("Actual: true Expected: false"));
  EXPECT_THAT(graded["leap.h"].tests.at(3).message, HasSubstr("too early"));
  here.write("class/b/leap.h", "struct Year {};\n");
  expect({"leap", "class", "--no-explain"}, "b:CE");
  EXPECT_THAT(graded["b/leap.h"].message, HasSubstr("Leap"));
}

TEST_F(Suites, Catch2SelectsACaseWhateverItsName) {
  if (!is_file("/usr/lib/libCatch2WithMain.a")) GTEST_SKIP() << "not on this machine: Catch2 2, which Debian 13 lacks";
  write({{"leap/leap_test.cpp", R"(#define CATCH_CONFIG_MAIN
#include "catch.hpp"
#include "leap.h"
CATCH_REGISTER_ENUM(Kind, Kind::common)
#define YEAR(name) TEST_CASE(name)
YEAR("crashes") { REQUIRE(!Leap().is(1700)); }
TEST_CASE("centuries, [most] of them") { REQUIRE(!Leap().is(1800)); }
TEST_CASE("-odd, *all*", "[tag]") { REQUIRE(!Leap().is(1999)); }
)"},
         {"a/leap.h", kLeapInCpp}});
  expect({"leap", "a/leap.h", "--all-tests", "--no-explain"}, "a:RTE");
  EXPECT_EQ(tests_of("leap.h"), "crashes:RTE centuries, [most] of them:WA -odd, *all*:AC");
  EXPECT_EQ(graded["leap.h"].tests.at(1).message, "REQUIRE(!Leap().is(1800)) with expansion: false");
}

TEST_F(Suites, Catch2OfVersion3RunsOrNamesItsPackage) {
  write({{"leap/leap_test.cpp", R"(#include "catch_amalgamated.hpp"
#include "leap.h"
TEST_CASE("common") { REQUIRE(!Leap().is(1999)); }
TEST_CASE("gives up") { if (Leap().is(1800)) SKIP("no centuries"); }
)"},
         {"leap/catch_amalgamated.hpp", "#error a copy\n"},
         {"a/leap.h", kLeapInCpp},
         {"bare.yaml", "cpp: {frameworks: {catch2-v3: {needs: [/no/such/header]}}}\n"}});
  expect({"leap", "a/leap.h", "--languages", "bare.yaml"}, "a:JE");
  EXPECT_THAT(graded["leap.h"].message, HasSubstr("libcatch2-dev"));
  if (!is_file("/usr/include/catch2/catch_all.hpp")) GTEST_SKIP() << "not on this machine: Catch2 3";
  expect({"leap", "a/leap.h", "--all-tests", "--no-explain"}, "a:WA");
  EXPECT_EQ(tests_of("leap.h"), "common:AC gives up:WA");
}

}  // namespace
}  // namespace gavel::testing
