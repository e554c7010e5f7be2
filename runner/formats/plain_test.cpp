// What a plain folder means when nobody says: its comparison, its checker or interactor, and its problems.

#include "runner/model/auto_comparison.hpp"
#include "runner/testing/packages_fixture.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

TEST(PlainComparison, KnowsSpacingThatHasAPurpose) {
  for (const char* answer : {"  #\n ##\n###\n", " #\n##\n", "   42\n", "a\n\tb\n", " 8  9\n 9 10\n10 11\n", " 9\n10\n",
                             "####\n#  #\n#  #\n####\n", "Name   Age\nAnn     12\n", "1  2  3\n2  4  6\n",
                             "ann\t3\nbob\t12\n", "和  1\n差 12\n", " *\r\n**\r\n"})
    EXPECT_TRUE(is_indented_or_aligned(answer)) << answer;
  for (const char* answer : {"10\n 9\n 8\n", " *\n***\n"}) EXPECT_TRUE(is_indented_or_aligned(answer)) << answer;
  for (const char* answer : {"", "1 2 3\n", "1 2   \n3\t\n", " 42\n", " 1 2\n 3 4\n", "1 2  3\n4 5 6\n", "a\tb\n",
                             "Min:  1\nMax:  5\n", " 5\n10\n7\n", "3\n 1 2 3\n2\n 4 5\n", "1\n   \n2\n", "1  2  3\n"})
    EXPECT_FALSE(is_indented_or_aligned(answer)) << answer;
}

TEST_F(Packages, LetterCaseCountsInAPlainFolderUnlessTheFlagsSayTokens) {
  write("p", {{"1.in", "yes 0.5\n"}, {"1.ans", "YES 0.5\n"}});
  expect({"p"}, {{kEcho, "WA 0"}, {"print(' YES\\n0.5 ')", "AC 100"}});
  expect({"p", "--compare", "float_tolerance 0.1"}, {{kEcho, "WA 0"}, {"print('YES 0.51')", "AC 100"}});
  expect({"p", "--pattern", "[a-zA-Z]+"}, {{kEcho, "WA 0"}, {"print('YES')", "AC 100"}});
  for (const char* flags : {"tokens", "tokens float_tolerance 0.1", "yesno"})
    expect({"p", "--compare", flags}, {{kEcho, "AC 100"}});
  play.write("p/generators/gavel.yaml", "checker: {args: [float_tolerance, '0.1']}\n");
  expect({"p"}, {{kEcho, "WA 0"}});
  play.write("p/generators/gavel.yaml", "checker: {args: []}\n");
  expect({"p"}, {{kEcho, "AC 100"}});
}

TEST_F(Packages, SpacingCountsInEveryTestOnceAnAnswerIsAlignedAndAlsoInTheKit) {
  write("p", {{"sample.in", "1\n"}, {"sample.ans", "#\n"}, {"3.in", "3\n"}, {"3.ans", "  #\n ##\n###\n"}});
  const auto triangle = [](const std::string& row) {
    return "n = int(input())\nfor i in range(1, n + 1): print(" + row + ")\n";
  };
  const Graded graded = expect({"p"}, {{triangle("'#' * i"), "WA 0"}, {triangle("('#' * i).rjust(n), ''"), "AC 100"}});
  EXPECT_THAT(graded.err, HasSubstr("lines (the answer of test 3 is indented or aligned)"));
  expect({"p", "--compare", "case_sensitive"}, {{triangle("'#' * i"), "AC 100"}});
  ASSERT_EQ(play.gavel({"export", "p", "kit", "--samples"}).code, 0);
  expect({"kit"}, {{"print(' #')", "WA 0"}, {"print('#')", "AC 100"}});
}

TEST_F(Packages, TheKitOfAKattisPackageStillIgnoresLetterCase) {
  write("p",
        {{"problem.yaml", kNew}, {"data/sample/test_group.yaml", "output_validator_args: [float_tolerance, '0.1']\n"}});
  for (const std::string name : {"sample", "secret"}) write("p/data/" + name, {{"1.in", "yes\n"}, {"1.ans", "YES\n"}});
  ASSERT_EQ(play.gavel({"export", "p", "kit", "--samples"}).code, 0);
  expect({"kit"}, {{kEcho, "AC 100"}});
}

TEST_F(Packages, StressHoldsAProgramToTheCaseAndTheAlignmentOfTheReference) {
  const auto stress = [&](const std::string& program, const std::string& reference) {
    return play
        .gavel({"stress", play.write("a.py", program), "--reference", play.write("r.py", reference), "--spec",
                "n: 1..9", "--count", "3", "--no-explain"})
        .code;
  };
  EXPECT_EQ(stress("print('yes')", "print('YES')"), 1);
  EXPECT_EQ(stress("print('#\\n##')", "print(' #\\n##')"), 1);
  EXPECT_EQ(stress("print('1\\n2')", "print(' 1 2 ')"), 0);
}

TEST_F(Packages, AnOutputThatIsTheAnswerFileIsAccepted) {
  const std::string as_saved = "open(1, 'wb').write(b'a\\r\\n')";
  write("p", {{"1.in", "1\n"}, {"1.ans", "a\r\n"}});
  expect({"p", "--compare", "exact"}, {{as_saved, "AC 100"}, {"print('a')", "AC 100"}});
  expect({"p", "--compare", "exact", "--test", "p/1.in"}, {{as_saved, "AC 100"}});
  EXPECT_EQ(play.gavel({"check", "p", "p/1.in", "p/1.ans", "--compare", "exact"}).code, 0);
  EXPECT_EQ(play.gavel({"stress", "s0.py", "--from", "p/1.in", "--compare", "exact"}).code, 0);
  // The converted answer is the same, so only the saved one tells the cache that this is another test.
  play.write("p/1.ans", "a\n");
  expect({"p", "--compare", "exact"}, {{as_saved, "WA 0"}});
  play.write("p/1.ans", std::string("\xFF\xFE"
                                    "a\0\r\0\n\0",
                                    8));
  expect({"p"}, {{"open(1, 'wb').write(b'\\xff\\xfea\\0\\r\\0\\n\\0')", "AC 100"}});
  EXPECT_EQ(play.gavel({"check", "p", "p/1.in", "p/1.ans", "--compare", "exact"}).code, 0);
}

TEST_F(Packages, WhatLooksLikeAJudgeStopsTheGradingUntilTheUserSays) {
  write_tests("p/secret", {"1"});
  play.write("p/secret/my_judge.py", "import sys\nsys.exit(open(sys.argv[2]).read() not in ('1\\n', '01\\n'))\n");
  expect_refusal("p", "p/secret/my_judge.py: looks like a checker");
  expect({"p", "--checker", "p/secret/my_judge.py"}, {{"print('01')", "AC 100"}});
  expect({"p", "--checker", "none"}, {{"print('01')", "WA 0"}});
  play.write("p/generators/gavel.yaml", "limits: {time_limit: 2}\n");
  expect_refusal("p", "looks like a checker");
  play.write("p/generators/gavel.yaml", "checker: {program: none}\n");
  expect({"p"}, {{kEcho, "AC 100"}});
  play.write("p/interact.py", "");
  expect_refusal("p", "--interactor none");
  play.write("course.yaml", "problems: {p: {interactor: none}}\nsubmissions: s0.py\n");
  EXPECT_EQ(grade(play, {"course.yaml"})["s0.py"].verdict, "AC");
}

TEST_F(Packages, ASubmissionBesideTheTestsIsNoChecker) {
  write_tests("p", {"1"});
  EXPECT_EQ(grade(play, {"p", play.write("p/spellcheck.py", kEcho)})["spellcheck.py"].verdict, "AC");
}

// It gives three tries at its number.
std::string interactor(const std::string& accept, const std::string& reject) {
  return "import sys\nsecret = int(open(sys.argv[1]).read())\nfor _ in range(3):\n"
         "    right = int(input()) == secret\n    print(int(right), flush=True)\n"
         "    if right: sys.exit(" +
         accept + ")\nsys.exit(" + reject + ")\n";
}
const std::string kGuesser = "n = 2\nwhile print(n, flush=True) or input() == '0': n += 1\n";
const std::string kStubborn = "while True: print(9, flush=True); input()\n";

TEST_F(Packages, AnInteractorBesideTheTestsIsUsedAndNeedsNoAnswers) {
  write("p", {{"sample.in", "3\n"}, {"interactor.py", interactor("0", "1")}});
  expect({"p"}, {{kGuesser, "AC 100"}, {kStubborn, "WA 0"}, {"pass", "WA 0"}});
  ASSERT_EQ(play.gavel({"export", "p", "kit", "--samples"}).code, 0);
  expect({"kit"}, {{kGuesser, "AC 100"}, {"pass", "WA 0"}});
  EXPECT_THAT(play.gavel({"grade", "p", "s0.py", "--interactor", "none", "--require-ac"}).err,
              HasSubstr("sample.in: no answer file"));
}

TEST_F(Packages, ANamedInteractorIsKnownByHowItBehaves) {
  write("p", {{"1.in", "3\n"}});
  const Words arguments{"p", "--interactor", "i.py"};
  play.write("i.py", interactor("42", "43"));
  EXPECT_THAT(expect(arguments, {{kGuesser, "AC 100"}, {kStubborn, "WA 0"}}).err,
              HasSubstr("i.py (kattis convention)"));
  play.write("i.py", interactor("0", "0"));
  EXPECT_THAT(expect(arguments, {{kStubborn, "JE"}})["s0.py"].message, HasSubstr("rejects none"));
  play.write("i.py", "raise SystemExit('usage: i.py SECRET')\n");
  EXPECT_THAT(expect(arguments, {{kGuesser, "JE"}})["s0.py"].message, HasSubstr("ends before it reads"));
}

TEST_F(Packages, TestsOfSeveralProblemsInOneFolderAreNotMerged) {
  write("p", {{"A_input0.txt", "1\n"}, {"A_output0.txt", "1\n"}, {"B_input0.txt", "2\n"}, {"B_output0.txt", "4\n"}});
  EXPECT_EQ(grade(play, {"p", play.write("A.py", kEcho)})["A.py"].verdict, "AC");
  expect({"p/B"}, {{"print(4)", "AC 100"}});
  expect({"p/."}, {{kEcho, "WA 0"}, {"print(int(input()) ** 2)", "AC 100"}});
  write_tests("p", {"sample1"});
  expect_refusal("p", "nothing tells whose test 'sample1' is");

  write("q", {{"same1.in", "2\n"}, {"same1.ans", "2\n"}, {"twice1.in", "2\n"}, {"twice1.ans", "4\n"}});
  EXPECT_EQ(grade(play, {"q", play.write("same.py", kEcho)})["same.py"].verdict, "AC");
  write_tests("sizes", {"S1", "S2", "L1"});
  EXPECT_EQ(expect({"sizes"}, {{kEcho, "AC 100"}})["s0.py"].tests.size(), 3);
  write_tests("r", {"path1", "path2", "star1", "small_1", "a", "b"});
  EXPECT_EQ(expect({"r"}, {{kEcho, "AC 100"}})["s0.py"].tests.size(), 6);
}

TEST_F(Packages, NumberedTestsCountInEveryLayoutOfOneFolder) {
  write("p", {{"1.in", "1\n"},
              {"1.ans", "1\n"},
              {"input1.txt", "2\n"},
              {"output1.txt", "2\n"},
              {"input.txt", "3\n"},
              {"output.txt", "left behind\n"}});
  expect({"p"}, {{kEcho, "AC 100"}, {fails_on(2), "WA 0"}});
}

}  // namespace
}  // namespace gavel::testing
