// Checkers in each judge's calling convention, brought with no word on which it is.

#include "runner/testing/packages_fixture.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

// Any multiple of the input is right. The answer file is trusted, so the order of the files matters.
const std::string kReading = R"(import sys
def read(place): return open(sys.argv[place]).read()
def fits(given, text): return text.strip().isdigit() and int(text) > 0 and int(text) % int(given) == 0
)";

const Files kCheckers{
    {"kattis", "sys.exit(42 if fits(read(1), sys.stdin.read()) else 43)\n"},
    {"testlib", "sys.exit(0 if fits(read(1), read(2)) else 1)\n"},
    {"hustoj", "sys.exit(0 if fits(read(1), read(3)) else 1)\n"},
    {"qduoj", "sys.exit(255 if len(sys.argv) != 3 else 0 if fits(read(1), read(2)) else 1)\n"},
    {"cms", "print(1.0 if fits(read(1), read(3)) else 0.0)\n"},
    {"lemon", "open(sys.argv[5], 'w').write(sys.argv[4] if fits(read(1), read(2)) else '0')\n"},
    {"dmoj", "def check(output, answer, judge_input, **rest): return fits(judge_input, output.decode())\n"}};

class Checkers : public Packages, public ::testing::WithParamInterface<std::string> {};

TEST_P(Checkers, AreKnownByHowTheyBehave) {
  write_tests("p", {"1", "2"});
  play.write("check.py", kReading + kCheckers.at(GetParam()));
  const Graded graded =
      expect({"p", "--checker", "check.py"}, {{"print(2 * int(input()))", "AC 100"}, {"print(3)", "WA 0"}});
  EXPECT_THAT(graded.err, HasSubstr("checker check.py (" + GetParam() + " convention)"));
}

INSTANTIATE_TEST_SUITE_P(Packages, Checkers,
                         ::testing::Values("kattis", "testlib", "hustoj", "qduoj", "cms", "lemon", "dmoj"),
                         [](const auto& entry) { return entry.param; });

TEST_F(Packages, AForcedConventionThatAcceptsGarbageIsAJudgeError) {
  write_tests("p", {"1"});
  play.write("check.py", kReading + kCheckers.at("cms"));
  const Graded graded = expect({"p", "--checker", "check.py", "--checker-convention", "testlib"}, {{"print()", "JE"}});
  EXPECT_THAT(graded["s0.py"].message, HasSubstr("accepts everything"));
}

TEST_F(Packages, AConventionInGavelYamlIsForcedOnTheCheckerThatWasFound) {
  write_tests("p", {"1"});
  play.write("p/generators/gavel.yaml", "checker: {convention: testlib}\n");
  expect_refusal("p", "gavel.yaml:1: convention: the problem has no checker");
  play.write("p/checker.py", kReading + kCheckers.at("cms"));
  EXPECT_THAT(expect({"p"}, {{"print()", "JE"}})["s0.py"].message, HasSubstr("accepts everything"));
  play.write("p/checker.py", kReading +
                                 "def value(place): return int(read(place)) if fits(1, read(place)) else 0\n"
                                 "sys.exit(value(2) > value(3))\n");
  expect({"p"}, {{"print(5)", "WA 0"}, {kEcho, "AC 100"}});
}

TEST_F(Packages, AMissingTestlibHeaderIsNamedWithItsRemedy) {
  const std::string source = "#include \"testlib.h\"\nint main() { puts(\"1\"); }\n";
  write_tests("p", {"1"});
  write("p", {{"config.yaml", "checker_type: testlib\nchecker: c.cc\n"}, {"c.cc", source}});
  EXPECT_THAT(expect({"p"}, {{kEcho, "JE"}})["s0.py"].message, HasSubstr("testlib beside the program"));
  EXPECT_THAT(play.gavel({"export", "p", "out"}).err, HasSubstr("exported without testlib.h"));

  write("cms", {{"task.yaml", "infile: ''\noutfile: ''\n"},
                {"gen/GEN", "1\n"},
                {"gen/generator.cpp", source},
                {"sol/solution.py", kEcho}});
  EXPECT_THAT(play.gavel({"grade", "cms", "s0.py"}).err, HasSubstr("testlib beside the program"));
  play.write("cms/testlib.h", "#include <stdio.h>\n");
  expect({"cms"}, {{"print(1)", "AC 100"}});
}

TEST_F(Packages, ACheckerThatFitsTwoOrdersOfItsFilesNeedsTheFlag) {
  write_tests("p", {"1"});
  play.write("p/checker.py", kReading +
                                 "def value(place): return int(read(place)) if fits(1, read(place)) else 0\n"
                                 "sys.exit(value(2) > value(3))\n");
  EXPECT_THAT(expect({"p"}, {{"print(5)", "JE"}})["s0.py"].message, HasSubstr("testlib or hustoj"));
  expect({"p", "--checker-convention", "testlib"}, {{"print(5)", "WA 0"}, {kEcho, "AC 100"}});
}

TEST_F(Packages, PointsAboveTheJurysOneAreFullMarks) {
  write_tests("p", {"1"});
  play.write("p/checker.py", kReading + "sys.stderr.write('points ' + read(2))\nsys.exit(7)\n");
  expect({"p", "--per-test-score"}, {{"print(1.5)", "AC 100"}, {"print(0.5)", "WA 50"}});
}

TEST_F(Packages, AStandardCheckerCanBeNamed) {
  write_tests("p", {"1"});
  expect({"p", "--checker", "rcmp4"}, {{"print(1.00005)", "AC 100"}, {"print(1.0005)", "WA 0"}});
}

TEST_F(Packages, ATestlibCheckerInAKattisPackageFindsItsHeaderAbove) {
  write_tests("p/data/secret", {"1"});
  write("p",
        {{"problem.yaml", kNew},
         {"testlib.h", "#include <stdio.h>\nstatic int first_of(char* name) { return getc(fopen(name, \"r\")); }\n"},
         {"output_validator/check.cpp",
          "#include \"testlib.h\"\nint main(int, char** v) { return first_of(v[2]) != first_of(v[3]); }\n"}});
  expect({"p"}, {{"print(10)", "AC 100"}, {"print(2)", "WA 0"}});
}

TEST_F(Packages, ATemplateBesideTheCheckerIsNoChecker) {
  write_tests("p/data/secret", {"1"});
  write("p", {{"problem.yaml", "validation: custom\n"},
              {".timelimit", "1"},
              {"output_validators/any.py", "raise SystemExit(42)\n"},
              {"output_validators/validate.ctd.template", "EOF\n"}});
  expect({"p"}, {{"print(7)", "AC 100"}});
}

TEST_F(Packages, ACheckersScaleIsLearnedOnceForEachTest) {
  write_tests("p", {"1"});
  play.write("p/checker.py", kReading +
                                 "sys.stderr.write('points %d' % (40 * int(read(2))) if read(2) < '2' else 'points ' + "
                                 "read(2))\nsys.exit(7)\n");
  play.write("p/generators/gavel.yaml", "checker: {program: checker.py, convention: testlib}\n");
  const Graded graded =
      expect({"p", "--per-test-score", "--verbose", "--rejudge"}, {{"print(20)", "WA 50"}, {"print(30)", "WA 75"}});
  const auto runs_checker = [](std::string_view line) { return contains(line, "run: ") && line.ends_with("/answer"); };
  EXPECT_EQ(std::ranges::count_if(split_lines(graded.err), runs_checker), 3);
}

}  // namespace
}  // namespace gavel::testing
