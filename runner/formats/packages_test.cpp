// Small packages of every format and kind, graded by the real program.

#include "runner/testing/packages_fixture.hpp"
#include "runner/testing/packing.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kKattisEqual =
    "import sys\nsys.exit(42 if sys.stdin.read().split() == open(sys.argv[2]).read().split() else 43)\n";
constexpr const char* kTestlibEqual =
    "import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())\n";

TEST_F(Packages, LegacyGroupsInheritFlagsAndUseGraders) {
  write_tests("p/data", {"sample/1", "secret/a/1", "secret/b/inner/1", "secret/b/inner/2", "secret/c/1", "secret/c/2"});
  write("p", {{"problem.yaml", "type: scoring\ncolour: red\n"},
              {".timelimit", "1.5\n"},
              {"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n"},
              {"data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted\n"},
              {"data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min\n"},
              {"data/secret/b/testdata.yaml", "grading: custom\ngrader_flags: 10\nrange: 0 20\n"},
              {"data/secret/b/inner/testdata.yaml", "grading: default\ngrader_flags: sum\n"},
              {"data/secret/c/testdata.yaml", "accept_score: 50\ngrader_flags: avg\n"},
              {"data/secret/empty/testdata.yaml", "accept_score: 7\n"},
              {"graders/scale.py", "import sys\nv, s = input().split()\nprint(v, float(s) * int(sys.argv[1]))\n"},
              {"input_validators/format.ctd", "INT(1\n"}});
  for (const char* file : {"1.in", "1.ans"})
    fs::create_symlink(fs::path("../../sample") / file, play / "p/data/secret/a" / ("0" + std::string(file)));
  const Graded graded = expect({"p"}, {{kEcho, "AC 100"},
                                       {fails_on(1), "WA 70"},
                                       {fails_on(3), "WA 90"},
                                       {fails_on(6), "WA 75"},
                                       {"print(0)", "WA 0"}});
  EXPECT_EQ(graded.json_at("/problems/0/time_limit_s"), "1.5");
  EXPECT_EQ(std::stod(graded.json_at("/problems/0/max_score")), 100);
  EXPECT_THAT(graded.err, HasSubstr("problem.yaml:2: unknown key 'colour'"));
  EXPECT_THAT(
      graded.err,
      HasSubstr(
          "format.ctd: line 1, column 6: expected ',', but found the end of the line; this validator is skipped"));
}

TEST_F(Packages, LegacyTolerancesOfAGroupReplaceThoseOfTheProblem) {
  write_tests("p/data", {"secret/a/1", "secret/b/1"});
  write("p", {{"problem.yaml", "validator_flags: float_tolerance 0.001\n"},
              {"domjudge-problem.ini", "timelimit='2'\r\n"},
              {"data/secret/b/testdata.yaml", "output_validator_flags: float_absolute_tolerance 0.5\n"}});
  expect({"p"}, {{"print({1: 1.0001, 2: 2.4}[int(input())])", "AC 100"}, {"print(int(input()) + 0.4)", "WA 0"}});
}

TEST_F(Packages, LegacyValidatorWithScriptsGivesScores) {
  write_tests("p/data", {"secret/1", "secret/2"});
  write("p", {{"problem.yaml", "type: scoring\nvalidation: custom score\n"},
              {".timelimit", "1"},
              {"output_validators/v/build", "#!/bin/sh\ncp script run\n"},
              {"output_validators/v/script",
               "#!/bin/sh\nread n\n[ $n = 0 ] && exit 43\n[ $n = 9 ] || echo $n > $3/score.txt\nexit 42\n"}});
  expect({"p"}, {{kEcho, "AC 3"}, {fails_on(2), "WA 0"}, {"print(9)", "JE"}});
}

TEST_F(Packages, GroupsDependenciesAndMultipliers) {
  write_tests("p/data", {"sample/1", "secret/a/1", "secret/b/1", "secret/c/1", "secret/c/2"});
  write("p",
        {{"problem.yaml", kNew + "type: scoring\n"},
         {"data/secret/a/test_group.yaml", "max_score: 20\n"},
         {"data/secret/b/test_group.yaml", "max_score: 30\nrequire_pass: secret/a\n"},
         {"data/secret/c/test_group.yaml", "max_score: 50\nscore_aggregation: sum\n"},
         {"output_validator/v.py",
          "import sys\ngot = input()\nif got == 'half': open(sys.argv[3] + 'score_multiplier.txt', 'w').write('0.5')\n"
          "sys.exit(42 if got in ('half', open(sys.argv[2]).read().strip()) else 43)\n"}});
  expect({"p"}, {{kEcho, "AC 100"},
                 {fails_on(1), "WA 100"},
                 {fails_on(2), "WA 50"},
                 {fails_on(4), "WA 75"},
                 {"n = input()\nprint('half' if n == '5' else n)", "AC 87.5"},
                 {"print('half')", "JE"}});
}

TEST_F(Packages, ArgumentsFilesConstantsAndIncludedDrivers) {
  write("p", {{"problem.yaml", kNew + "constants: {extra: 100}\n"},
              {"data/secret/1.in", "1\n"},
              {"data/secret/1.yaml", "args: ['20']\n"},
              {"data/secret/1.files/more.txt", "3\n"},
              {"data/secret/1.ans", "124\n"},
              {"include/python3/helper.py", "EXTRA = {{extra}}\n"},
              {"include/python3/main.py",
               "import glob, os, runpy\nown = glob.glob(os.path.dirname(__file__) + '/s*.py')[0]\n"
               "if os.fork() == 0: runpy.run_path(own)\nelse: os.wait()\n"}});
  expect({"p"},
         {{"import sys, helper\nprint(int(input()) + int(sys.argv[1]) + int(open('more.txt').read()) + helper.EXTRA)",
           "AC 100"},
          {kEcho, "WA 0"}});
}

TEST_F(Packages, KattisRulesOnNamesConstantsAndIncludedFiles) {
  write_tests("p/data", {"secret/1", "secret/1 (copy)"});
  write("p", {{"problem.yaml", kNew + "constants: {most: 100_000}\nlanguages: [python3numpy]\n"},
              {"include/default/table.txt", "10"},
              {"include/python3/params.py", "K = 0\n"},
              {"data/secret/1.files/params.py", "K = 1\n"},
              {"output_validator/v.py",
               "import glob, sys\nsees = any('marker' in open(name).read() for name in glob.glob('s*.py'))\n"
               "sys.exit(42 if sees and '{{most}}' == '100000' and input() == '11' else 43)\n"}});
  const std::string program = "import params\nprint(params.K + int(open('table.txt').read()))\n";
  const Graded graded = expect({"p"}, {{program + "# marker\n", "AC 100"}, {program, "WA 0"}});
  EXPECT_EQ(graded["s0.py"].tests.size(), 1);
  EXPECT_THAT(graded.err, HasSubstr("(copy).in: skipped"));
}

TEST_F(Packages, AScoreAboveTheMostIsAJudgeError) {
  write_tests("p/data/secret", {"a/1", "b/1"});
  write("p", {{"problem.yaml", kNew + "type: scoring\n"},
              {"data/secret/a/test_group.yaml", "max_score: 70\n"},
              {"data/secret/b/test_group.yaml", "max_score: 70\n"}});
  expect({"p"}, {{kEcho, "JE"}, {fails_on(2), "WA 70"}});
}

TEST_F(Packages, WarnsIfTheSecretTestsWereNeverGenerated) {
  write_tests("p/data", {"sample/1"});
  write("p", {{"problem.yaml", kNew}, {"generators/generators.yaml", "data: {}\n"}});
  EXPECT_THAT(expect({"p"}, {{kEcho, "AC 100"}}).err, HasSubstr("only the samples are judged"));
  write_tests("p/data", {"secret/1"});
  EXPECT_THAT(expect({"p"}, {{kEcho, "AC 100"}}).err, Not(HasSubstr("only the samples")));
}

TEST_F(Packages, InteractiveVerdictsFollowWhoFailedFirst) {
  write_tests("p/data", {"secret/1"});
  // It crashes at an early end of input, as many do.
  write("p", {{"problem.yaml", "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 0.5}\n"},
              {"output_validator/v.py", "import sys\nprint(7, flush=True)\nsys.exit(42 if input() == '7' else 43)\n"}});
  expect({"p"}, {{kEcho, "AC 100"},
                 {"print(0, flush=True)\ninput()\ninput()", "WA 0"},
                 {"import sys\nprint(0, flush=True)\nsys.stdin.read()\nwhile True: pass", "WA 0"},
                 {"pass", "WA 0"},
                 {"raise SystemExit(1)", "RTE 0"},
                 {"input()\ninput()", "TLE 0"},
                 {"print(input(), flush=True)\nraise SystemExit(1)", "RTE 0"}});
}

TEST_F(Packages, TheInteractorsThinkingIsNotThePrograms) {
  write_tests("p/data", {"secret/1"});
  write("p", {{"problem.yaml", "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 0.25}\n"},
              {"output_validator/v.py",
               "import sys, time\nwhile time.process_time() < 2: pass\nprint(7, flush=True)\nsys.exit(42 if input() == "
               "'7' else 43)\n"}});
  expect({"p"}, {{kEcho, "AC 100"}});
}

TEST_F(Packages, AProgramSeesTheInteractorCloseItsOutput) {
  write_tests("p/data", {"secret/1"});
  write("p", {{"problem.yaml", kNew + "type: interactive\n"},
              {"output_validator/v.py",
               "import os\nos.write(1, b'7')\nos.close(1)\nos._exit(42 if input() == '7' else 43)\n"}});
  expect({"p"}, {{"import sys\nprint(sys.stdin.read())", "AC 100"}});
}

TEST_F(Packages, NothingIsCarriedBetweenPasses) {
  write_tests("p/data", {"secret/1"});
  write("p", {{"problem.yaml", kNew + "type: multi-pass\nallow_file_writing: true\n"},
              {"output_validator/v.py",
               "import sys\ngiven = open(sys.argv[1]).read().strip()\nif input() != given: sys.exit(43)\n"
               "if given == '1': open(sys.argv[3] + 'nextpass.in', 'w').write('2\\n')\nsys.exit(42)\n"}});
  const Graded graded =
      expect({"p"}, {{"import os\nprint(0 if os.path.exists('note') else input())\nopen('note', 'w')", "AC 100"},
                     {fails_on(2), "WA 0"}});
  EXPECT_THAT(graded["s1.py"].message, HasSubstr("pass 2"));
}

std::string polygon_xml(const std::string& judging, const std::string& tests, const std::string& groups,
                        const std::string& assets = "") {
  return "<problem short-name='p'>\n<judging " + judging +
         "><testset name='tests'><time-limit>2000</time-limit><memory-limit>268435456</memory-limit>\n"
         "<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</"
         "answer-path-pattern>\n<tests>" +
         tests + "</tests><groups>" + groups +
         "</groups></testset></judging>\n<files><executables><executable><source "
         "path='files/gen.py'/></executable></executables></files>"
         "<assets><checker type='testlib'><source path='files/check.py'/></checker>" +
         assets + "<solutions><solution tag='main'><source path='main.py'/></solution></solutions></assets></problem>";
}

TEST_F(Packages, PolygonGeneratesItsTestsAndScoresItsGroups) {
  write("p",
        {{"problem.xml",
          polygon_xml(
              "",
              "<test group='late' points='30'/><test cmd='gen 2' group='all' points='10'/><test cmd='gen 3' "
              "group='all' points='20'/>"
              "<test cmd='gen many' from-file='4' group='each' points='15'/><test cmd='gen many' from-file='5' "
              "group='each' points='25'/>",
              "<group name='late' points-policy='complete-group'><dependencies><dependency "
              "group='all'/></dependencies></group>"
              "<group name='all' points-policy='complete-group'/><group name='each' points-policy='each-test'/>")},
         {"tests/01", "1\r\n"},
         {"main.py", kEcho},
         {"files/gen.py", "import sys\nprint(sys.argv[1])\nfor n in '45': open(n, 'w').write(n + '\\n')\n"},
         {"files/check.py",
          std::string(
              "import sys\nif 'some' in open(sys.argv[2]).read():\n  sys.stderr.write('points 5')\n  sys.exit(7)\n") +
              kTestlibEqual}});
  expect({"p"}, {{kEcho, "AC 100"},
                 {fails_on(3), "WA 40"},
                 {fails_on(4), "WA 85"},
                 {"n = input()\nprint('some' if n == '5' else n)", "WA 80"}});
}

TEST_F(Packages, PolygonInteractorsAndFiles) {
  const Files common{{"tests/01", "1\n"}, {"tests/01.a", "1\n"}, {"main.py", kEcho}, {"files/check.py", kTestlibEqual}};
  write("files", common);
  play.write("files/problem.xml", polygon_xml("input-file='in.txt' output-file='out.txt'", "<test/>", ""));
  expect({"files"}, {{"open('out.txt', 'w').write(open('in.txt').read())", "AC 100"}, {"print(1)", "WA 0"}});
  write("talk", common);
  write("talk",
        {{"problem.xml", polygon_xml("", "<test/>", "", "<interactor><source path='i.py'/></interactor>")},
         {"i.py",
          "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nopen(sys.argv[2], 'w').write(input())\n"}});
  expect({"talk"}, {{kEcho, "AC 100"}, {fails_on(1), "WA 0"}});
  // The main solution earns its points from the interactor, while the answer is being made.
  fs::remove(play / "talk/tests/01.a");
  play.write("talk/i.py", "import sys\nprint(1, flush=True)\nsys.stderr.write('points ' + input())\nsys.exit(7)\n");
  expect({"talk"}, {{kEcho, "AC 100"}, {fails_on(1), "WA 0"}});
}

TEST_F(Packages, ACheckersConventionIsFoundOrForced) {
  write_tests("p", {"1", "2"});
  for (const auto& [name, source] : Files{{"kattis.py", kKattisEqual},
                                          {"testlib.py", kTestlibEqual},
                                          {"script", "#!/bin/sh\ncmp -s \"$2\" \"$3\" || exit 1\n"}}) {
    expect({"p", "--checker", play.write(name, source)}, {{kEcho, "AC 100"}, {fails_on(2), "WA 0"}});
    EXPECT_EQ(play.gavel({"check", "p", "p/1.in", "p/2.ans", "--checker", name}).code, 1);
  }
  expect({"p", "--checker", "kattis.py", "--checker-convention", "testlib"}, {{kEcho, "JE"}});
  const Finished finished = play.gavel({"grade", "p", "s0.py", "--checker", play.write("prints.py", "print('WA')\n")});
  EXPECT_EQ(finished.code, 3);
  EXPECT_THAT(finished.out, HasSubstr("accepts everything"));
}

TEST_F(Packages, AGeneratedSetKeepsTheChecker) {
  write("p", {{"generators/gavel.yaml", "generators: [{program: gen.py}]\nreference: {program: echo.py}\n"},
              {"gen.py", "print(4)\n"},
              {"echo.py", kEcho}});
  play.write("even.py", "import sys\nsys.exit(42 if sys.stdin.read().strip() in ('2', '4') else 43)\n");
  ASSERT_EQ(play.gavel({"gen", "p", "--seed", "1", "--out", "set", "--checker", "even.py"}).code, 0);
  expect({"set"}, {{"print(2)", "AC 100"}, {"print(3)", "WA 0"}});
}

TEST_F(Packages, ATimeLimitIsDerivedOnceForEachContent) {
  play.use_own_cache();
  write_tests("p/data", {"secret/1"});
  write("p", {{"problem.yaml", "limits: {time_multiplier: 10}\n"},
              {"submissions/accepted/a.py", "import time\nwhile time.process_time() < 0.21: pass\nprint(input())\n"},
              {"submissions/accepted/stray.exe", "MZ"}});
  const Graded first = expect({"p"}, {{kEcho, "AC 100"}});
  EXPECT_GE(std::stod(first.json_at("/problems/0/time_limit_s")), 3);
  EXPECT_THAT(first.err, HasSubstr("derived: accepted/a.py"));
  EXPECT_THAT(expect({"p"}, {{kEcho, "AC 100"}}).err, HasSubstr("as derived earlier"));
  write_tests("p/data", {"secret/2"});
  EXPECT_THAT(expect({"p"}, {{kEcho, "AC 100"}}).err, Not(HasSubstr("earlier")));
}

TEST_F(Packages, ContestsMixFoldersPackagesAndArchives) {
  write_tests("c/plain", {"1"});
  write_tests("c/kattis/data", {"secret/1"});
  play.write("c/kattis/problem.yaml", kNew);
  play.write("c/zipped.zip", pack({{"zipped/problem.yaml", kNew},
                                   {"zipped/data/secret/1.in", "1\n"},
                                   {.name = "zipped/data/secret/1.ans", .content = "1.in", .is_link = true}}));
  write("class/ann", {{"plain.py", kEcho}, {"kattis.py", kEcho}, {"zipped.py", kEcho}});
  const Graded graded = grade(play, {"c", "class"});
  EXPECT_THAT(graded.err, HasSubstr("read as 3 problems: kattis, plain, zipped"));
  EXPECT_EQ(graded["zipped.py"].verdict, "AC");

  write_tests("two", {"plain/1", "kattis/1"});
  EXPECT_THAT(grade(play, {"two", "class"}).err, HasSubstr("read as 2 problems"));
  EXPECT_EQ(expect({"two/."}, {{kEcho, "AC 100"}})["s0.py"].tests.size(), 2);
  write_tests("one", {"subtask1/1", "subtask2/1"});
  EXPECT_EQ(expect({"one"}, {{kEcho, "AC 100"}})["s0.py"].tests.size(), 2);
}

TEST_F(Packages, BrokenAndUnsupportedOnesAreRefusedByName) {
  const std::vector<std::pair<Files, std::string>> cases{
      {{{"problem.yaml", "name: a\nlimits: [\n"}}, "problem.yaml:3: bad YAML"},
      {{{"problem.yaml", "\nvalidation: custom\n"}}, "problem.yaml:2: validation: this needs a program"},
      {{{"problem.yaml", "problem_format_version: 2031-01\n"}}, "'2031-01' is not supported"},
      {{{"problem.yaml", kNew + "type: [submit-answer, interactive]\n"}}, "problem.yaml:3: type: submit-answer"},
      {{{"problem.yaml", kNew}, {"static_validator/v.py", ""}}, "static validators are not supported"},
      {{{"problem.yaml", kNew}, {"data/secret/2.in", ""}}, "2.in: its answer file 2.ans is missing"},
      {{{"problem.yaml", kNew}, {"output_validator/v.hs", ""}}, "language is not supported"},
      {{{"problem.yaml", kNew}, {"data/secret/1.yaml", "output_validator_args: [case_sensitve]\n"}}, "1.yaml:1:"},
      {{{"problem.yaml", "type: scoring\n"}, {"data/testdata.yaml", "grading: custom\n"}}, "one program in graders/"},
      {{{"problem.yaml", "type: scoring\n"}, {"data/testdata.yaml", "\nrange: 5\n"}}, "testdata.yaml:2: range"},
      {{{"problem.yaml", ""}}, "give --time-limit"}};
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const std::string folder = "p" + std::to_string(i);
    write_tests(folder + "/data", {"secret/1"});
    write(folder, cases[i].first);
    expect_refusal(folder, cases[i].second);
  }
  play.write("xml/problem.xml", "<problem>\n<judging>\n</problem>");
  expect_refusal("xml", "problem.xml:3: bad XML");
  play.write("xml/problem.xml", polygon_xml("run-count='2'", "", ""));
  expect_refusal("xml", "problem.xml:2: <judging>: Polygon's run-twice");
  play.write("hydro/config.yaml", "type: objective\n");
  expect_refusal("hydro", "config.yaml:1: type: Hydro problems of the type 'objective'");
  play.write("bad.zip", pack({{"problem.yaml", "type: odd\n"}}));
  expect_refusal("bad.zip", "bad.zip/problem.yaml:1:");
}

TEST_F(Packages, NothingReachesOutsideItsFolder) {
  play.write("outside.txt", "1\n");
  write("p", {{"1.in", "1\n"}});
  fs::create_symlink("../outside.txt", play / "p/1.ans");
  expect_refusal("p", "outside the problem");
  play.write("xml/problem.xml", replace_all(polygon_xml("", "", ""), "files/check.py", "../outside.txt"));
  expect_refusal("xml", "outside the problem's folder");
  write_tests("loop/data", {"secret/a/1"});
  fs::create_directory_symlink("..", play / "loop/data/secret/a/again");
  expect_refusal("loop", "a link to a folder that contains it");
}

TEST_F(Packages, AStatementMayLinkOutsideIfNothingReadsTheLink) {
  play.write("outside.txt", "1\n");
  const auto link_out = [&](const std::string& name) {
    fs::create_directories((play / name).parent_path());
    fs::create_symlink(play / "outside.txt", play / name);
  };
  write_tests("p/data/secret", {"1"});
  play.write("p/problem.yaml", kNew);
  link_out("p/statement/logo.png");
  expect({"p"}, {{kEcho, "AC 100"}});
  for (const char* format : {"2025-09", "legacy"}) {
    EXPECT_THAT(play.gavel({"export", "p", format, "--format", format}).err, HasSubstr("logo.png: a link to"));
    EXPECT_FALSE(fs::exists(play / format));
  }
  EXPECT_EQ(play.gavel({"export", "p", "plain", "--format", "plain"}).code, 0);

  for (const char* program : {"statement", "statement/logo.png", "."}) {
    play.write("p/generators/gavel.yaml", std::string("shrinker: ") + program + "\n");
    expect_refusal("p", "outside the problem");
  }
  fs::remove(play / "p/generators/gavel.yaml");
  fs::create_directory_symlink("statement", play / "p/submissions");
  expect_refusal("p", "logo.png: a link to");
  fs::remove(play / "p/submissions");
  link_out("p/.git/hidden/a.py");
  fs::create_directory_symlink(".git/hidden", play / "p/submissions");
  expect_refusal("p", "a link into .git");

  play.write("answer/statement/1.in", "1\n");
  link_out("answer/statement/1.ans");
  expect_refusal("answer/.", "1.ans: a link to");
  write_tests("spec/statement", {"1"});
  link_out("spec/statement/input.spec");
  expect_refusal("spec/.", "input.spec: a link to");
  write_tests("folder", {"1"});
  fs::create_directories(play / "folder/statement");
  fs::create_directory_symlink(play / "spec", play / "folder/statement/more");
  expect_refusal("folder/.", "more: a link to");
}

}  // namespace
}  // namespace gavel::testing
