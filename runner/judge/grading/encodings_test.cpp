// Sources and tests that are not UTF-8.

#include "runner/testing/packages_fixture.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using Encodings = Packages;

const std::string kSizeIn1252 =
    "Gr\xF6\xDF"
    "e";
const std::string kYesInGbk = "\xCA\xC7";
const std::string kYesIn1251 = "\xC4\xE0";

std::string printing(const std::string& word, const std::string& number = "input()") {
  return "print('" + word + "', " + number + ")\n";
}

TEST_F(Encodings, WesternAndChineseSourcesAndAnswersNeedNoFlag) {
  for (const auto& [word, legacy] : Files{{"Größe", kSizeIn1252}, {"是", kYesInGbk}}) {
    for (const std::string& answer : {word, legacy}) {
      write("p", {{"1.in", "3\n"}, {"1.ans", answer + " 3\n"}});
      expect({"p"}, {{printing(word), "AC 100"}, {printing(legacy), "AC 100"}, {printing(legacy, "4"), "WA 0"}});
    }
  }
}

TEST_F(Encodings, ASourceMayBeUtf8ByChanceButDataIsNeverReadOtherwise) {
  write("p", {{"1.in", "3\n"}, {"1.ans", "元 3\n"}});
  expect({"p"}, {{printing("\xD4\xAA"), "AC 100"}});
  write("p", {{"1.in", "5² + 1\n"}, {"1.ans", "2\n"}});
  expect({"p"}, {{"print(sum(c.isdigit() for c in input()))", "WA 0"}});
  write("p", {{"1.in", ""}, {"1.ans", "5°\n"}});
  expect({"p", "--encoding", "GB18030"}, {{"# 温度\nprint('5°', end='')", "AC 100"}});
}

TEST_F(Encodings, AConvertedSourceIsNoted) {
  write("p", {{"1.in", "3\n"}, {"1.ans", "Größe 3\n"}});
  EXPECT_THAT(expect({"p"}, {{printing(kSizeIn1252), "AC 100"}}).json_at("/submissions/0/notes"),
              HasSubstr("s0.py is read as WINDOWS-1252"));
}

TEST_F(Encodings, ACProgramMayRelyOnItsOwnBytes) {
  write("p", {{"1.in", "\n"}, {"1.ans", "5\n"}});
  play.write("a.c", "#include <stdio.h>\nint main(void) { printf(\"%zu\\n\", sizeof \"" + kSizeIn1252 + "\" - 1); }\n");
  EXPECT_EQ(grade(play, {"p", "a.c"})["a.c"].verdict, "AC");
}

TEST_F(Encodings, AnInputIsGivenAsBytesOrAsText) {
  write("p", {{"1.in", kSizeIn1252 + "\n"}, {"1.ans", "5\n"}});
  expect({"p"}, {{"print(len(open(0, 'rb').read()) - 1)", "AC 100"},
                 {"print(len(open(0, encoding='utf-8').read()) - 1)", "AC 100"},
                 {"print(4)", "WA 0"}});
}

TEST_F(Encodings, AVerdictThatDependsOnAnUncertainEncodingIsWithheld) {
  const std::string in_dos =
      "Gr\x94\xE1"
      "e";
  write("p", {{"1.in", "3\n"}, {"1.ans", "Größe 3\n"}});
  const Graded graded = expect({"p"}, {{printing(in_dos), "JE"}, {"print(3)  # " + in_dos, "WA 0"}});
  EXPECT_THAT(graded["s0.py"].message, ::testing::AllOf(HasSubstr("s0.py"), HasSubstr("--encoding")));
  expect({"p", "--encoding", "CP850"}, {{printing(in_dos), "AC 100"}, {printing(in_dos + "\x84"), "WA 0"}});

  play.write("p/1.ans", in_dos + " 3\n");
  EXPECT_THAT(expect({"p"}, {{printing("Größe"), "JE"}})["s0.py"].message, HasSubstr("p/1.ans"));
  expect({"p", "--encoding", "CP850"}, {{printing("Größe"), "AC 100"}});
  EXPECT_EQ(play.gavel({"check", "p", "p/1.in", "-"}, "Größe 3\n").code, 3);
}

TEST_F(Encodings, StressReportsNoFailureThatMayBeAMisreading) {
  const auto stress = [&](const std::string& program) {
    return play
        .gavel({"stress", play.write("a.py", program), "--reference", play.write("r.py", printing("Größe")), "--spec",
                "n: 1..9", "--count", "2", "--no-explain"})
        .code;
  };
  EXPECT_EQ(stress(printing(kSizeIn1252)), 0);
  EXPECT_EQ(stress(printing(kSizeIn1252, "0")), 1);
  EXPECT_EQ(stress(printing("Gr\x94\xE1"
                            "e")),
            3);
  write("p", {{"1.in", "3\n"}, {"1.ans", kSizeIn1252 + " 3\n"}});
  EXPECT_EQ(play.gavel({"stress", "r.py", "--from", "p/1.in", "--no-explain"}).code, 0);
}

TEST_F(Encodings, NoAnswerOrRejectionRestsOnAGuessAtAProblemsOwnProgram) {
  const std::string in_dos =
      "Gr\x94\xE1"
      "e";
  const auto gen = [&](const std::string& word, const std::string& out) {
    return play.gavel(
        {"gen", "--spec", "n: 3..3", "--seed", "1", "--reference", play.write("r.py", printing(word)), "--out", out});
  };
  EXPECT_EQ(gen("Größe", "sure").code, 0);
  const Finished refused = gen(in_dos, "unsure");
  EXPECT_EQ(refused.code, 3);
  EXPECT_THAT(refused.err, HasSubstr("the encoding of r.py"));

  write("p", {{"1.in", "3\n"}, {"1.ans", "3\n"}});
  play.write("c.py", "exit(42 if input() in ('3', '" + in_dos + " 3') else 43)\n");
  expect({"p", "--checker", "c.py"}, {{kEcho, "AC 100"}, {"print(4)", "WA 0"}, {printing("Größe"), "JE"}});
  play.write("c.py", "exit(42 if input() in ('3', '" + kSizeIn1252 + " 3') else 43)\n");
  expect({"p", "--checker", "c.py"}, {{printing("Größe"), "AC 100"}, {printing("Größe", "4"), "WA 0"}});
}

TEST_F(Encodings, NobodyGetsAZeroForAMisreadRoster) {
  write_tests("p", {"1"});
  write("class", {{"ann/a.py", kEcho}, {"Даша/a.py", kEcho}});
  play.write("roster.csv", "name,id\nann,1\n" + kYesIn1251 + "\xF8\xE0,2\n");
  const Finished run = play.gavel({"grade", "p", "class", "--roster", "roster.csv", "--csv", "-"});
  EXPECT_THAT(run.err, HasSubstr("--encoding says how to read the roster"));
  EXPECT_THAT(run.out, ::testing::Not(::testing::ContainsRegex(",2,0")));
}

}  // namespace
}  // namespace gavel::testing
