// A student's program is all of their files. Each hand-in here is for "print the sum of two numbers".

#include <gmock/gmock.h>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"
#include "runner/testing/packing.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kAdd = "int add(int a, int b) { return a + b; }\n";
constexpr const char* kAddInPython = "def add(a, b):\n    return a + b\n";

std::string calling_add(const std::string& start = "int add(int, int);") {
  return "#include <stdio.h>\n" + start +
         "\nint main(void) { int a, b; return scanf(\"%d %d\", &a, &b) != 2 || printf(\"%d\\n\", add(a, b)) < 0; }\n";
}

std::string importing(const std::string& start) { return start + "\nprint(add(*map(int, input().split())))\n"; }

class HandIns : public ::testing::Test {
 protected:
  HandIns() { write_sum_problem(here); }

  // Each lies in a folder of a Moodle export, so that nothing hangs on how people are told apart.
  void hand_in(const std::string& who, const std::map<std::string, std::string>& files) const {
    for (const auto& [name, content] : files) here.write("class/" + who + "_1_assignsubmission_file/" + name, content);
  }

  void expect(const std::string& wanted, Words arguments = {"sum", "class"}) {
    arguments.emplace_back("--no-explain");
    graded = grade(here, arguments);
    Words found;
    for (const GradedSubmission& one : graded.submissions) found.push_back(one.contestant + ":" + one.verdict);
    EXPECT_EQ(join(found, " "), wanted) << graded;
  }

  std::string notes(int index) const { return graded.json_at("/submissions/" + std::to_string(index) + "/notes"); }

  Playground here;
  Graded graded;
};

TEST_F(HandIns, TheLinkerFindsWhatCNeeds) {
  if (!here.has_program("make")) GTEST_SKIP() << "make is not installed";
  hand_in("a",
          {{"main.c", calling_add("extern int zero;\n#define add(a, b) (a + b + zero)")}, {"globals.c", "int zero;"}});
  hand_in("b", {{"main.c", calling_add("#include \"table.def\"")}, {"table.def", kAdd}});
  hand_in("c", {{"main.c", calling_add("#include \"add.c\"")}, {"add.c", kAdd}});
  hand_in("d", {{"main.c", calling_add()}, {"add.c", kAdd}, {"scratch.c", "to do"}, {"gen.c", "int main() {}"}});
  hand_in("e", {{"main.c", calling_add()}, {"add.c", kAdd}, {"add_old.c", "int add() { return 0; }"}});
  hand_in("f", {{"main.c", calling_add()}, {"add.c", "broken"}, {"add_old.c", kAdd}});
  hand_in("g", {{"main.c", calling_add()}, {"one.c", kAdd}, {"two.c", "int add() { return 0; }"}});
  hand_in("h", {{"main.c", calling_add("int (*add)(int, int);")},
                {"start.c",
                 "extern int (*add)(int, int);\nstatic int f(int a, int b) { return a + b; }\n"
                 "__attribute__((constructor)) static void start(void) { add = f; }"}});
  hand_in("i", {{"app/main.c", calling_add()}, {"core/add.c", kAdd}, {"core/demo.c", "int main() {}"}});
  hand_in("j", {{"src/main.c", calling_add("#include \"Add.h\"")}, {"include/add.h", kAdd}});
  const std::string wrong = "int add() { return 0; }";
  hand_in("k", {{"main.c", calling_add()},
                {"add.c", kAdd},
                {"add - Copy.c", wrong},
                {"add2.c", wrong},
                {"starter/add.c", wrong},
                {"tests/mock.c", wrong}});
  hand_in("l", {{"main.c", calling_add()}, {"add.c", "broken"}, {"add2.c", kAdd}});
  hand_in("m", {{"main.c", calling_add()},
                {"add_v1.c", kAdd},
                {"add_v2.c", wrong},
                {"Makefile", "sum: main.c add_v1.c\n\tgcc -o $@ $^\n"}});
  hand_in("n", {{"main.c", calling_add()}, {"add.c", wrong}, {"add_final.c", kAdd}});
  hand_in("o", {{"main.c", calling_add("#include \"add.h\"")}, {"one/add.h", kAdd}, {"two/add.h", wrong}});
  expect("a:AC b:AC c:AC d:AC e:AC f:CE g:JE h:AC i:AC j:AC k:AC l:CE m:AC n:JE o:JE");
  EXPECT_THAT(notes(3), HasSubstr("scratch.c was not compiled"));
  EXPECT_THAT(graded.submissions.at(6).message, HasSubstr("which of one.c, two.c"));
  EXPECT_THAT(notes(9), HasSubstr("is taken to mean include/add.h"));
}

TEST_F(HandIns, PythonFindsWhatItImportsAndOpens) {
  hand_in("a", {{"hw.py", importing("from \\\n util import add")}, {"util.py", kAddInPython}});
  hand_in("b", {{"hw.py", importing("from lib import *\nadd = util.add")},
                {"lib/__init__.py", "__all__ = ['util']"},
                {"lib/util.py", kAddInPython}});
  hand_in("c", {{"hw.py", importing("import importlib\nname = 'a' + 'dder'\nadd = importlib.import_module(name).add")},
                {"adder.py", kAddInPython},
                {"broken.py", "print 'old'"}});
  hand_in("d", {{"work/hw.py", importing("add = eval(open('rule.txt').read())")},
                {"work/rule.txt", "int.__add__"},
                {"README.md", ""}});
  hand_in("e", {{"hw.py", "import os, sys\nif os.path.exists('input.txt'): sys.stdin = open('input.txt')\n" +
                              std::string(kSumInPython)},
                {"input.txt", "7 7"}});
  hand_in("f", {{"hw.py", "import sys\nassert sys.argv[0].endswith('hw.py')\n" + std::string(kSumInPython)}});
  hand_in("g", {{"random.py", "from random import shuffle\n" + std::string(kSumInPython)}});
  hand_in("h", {{"main.py", importing("from app.main import add")}, {"app/main.py", kAddInPython}});
  hand_in("i",
          {{"src/hw.py", importing("add = eval(open('../data/rule.txt').read())")}, {"data/rule.txt", "int.__add__"}});
  expect("a:AC b:AC c:AC d:AC e:AC f:AC g:AC h:AC i:AC");
  EXPECT_THAT(notes(6), HasSubstr("random.py is built under the name main.py"));
  const std::string named = "class/b_1_assignsubmission_file/hw.py";
  expect("hw:AC", {"sum", named});
  const Finished stressed = here.gavel(
      {"stress", named, "--reference", here.write("right.py", kSumInPython), "--spec", "a, b: 1..9", "--count", "2"});
  EXPECT_EQ(stressed.code, 0) << stressed;
}

TEST_F(HandIns, AreSortedOutUnderAnyStandard) {
  hand_in("a", {{"main.c", calling_add()}, {"add.c", kAdd}, {"scratch.c", "to do"}});
  expect("a:AC", {"sum", "class", "--std", "c11"});
}

TEST_F(HandIns, AMainFileKeepsAModuleThatIsNamedToo) {
  expect("ann:AC util:WA", {"sum", here.write("ann/main.py", importing("from util import add")),
                            here.write("ann/util.py", kAddInPython)});
}

TEST_F(HandIns, AStudentWhoseFileIsTakenForAModuleGetsNoZero) {
  here.write("class/ann.py", importing("import util\nfrom bob import add"));
  here.write("class/bob.py", kAddInPython);
  here.write("class/util.py", "");
  here.write("list.csv", "name,id\nAnn,1\nBob,2\nCy,3\n");
  expect("Ann:AC", {"sum", "class", "--roster", "list.csv", "--gradebook", "up.csv"});
  EXPECT_THAT(here.read("up.csv"), HasSubstr("Bob,2,,"));
  EXPECT_THAT(here.read("up.csv"), HasSubstr("Cy,3,0,"));
}

TEST_F(HandIns, FindTheirDataFromTheirOwnFolderOrOneAbove) {
  const auto reading = [](const std::string& path) { return importing("add = eval(open(" + path + ").read())"); };
  hand_in("a", {{"src/hw.py", reading("'rule.txt'")}, {"src/notes.txt", ""}, {"rule.txt", "int.__add__"}});
  hand_in("b", {{"src/hw.py", reading("'src/rule.txt'")}, {"src/rule.txt", "int.__add__"}, {"README.md", ""}});
  hand_in("c", {{"src/hw.py", reading("'.' * 2 + '/rule.txt'")}, {"rule.txt", "int.__add__"}});
  hand_in("d", {{"src/hw.py", reading("'data/rule.txt'") + "# '..'"}, {"data/rule.txt", "int.__add__"}});
  hand_in("e", {{"src/hw.py", reading("'rule.txt'")}, {"src/rule.txt", "int.__add__"}, {"rule.txt", "int.__sub__"}});
  hand_in("f", {{"src/hw.py", reading("'src/rule.txt'")}, {"src/rule.txt", "int.__add__"}});
  hand_in("g", {{"src/hw.py", importing("import sys\nsys.path.append('.')\nfrom lib.ops import add")},
                {"lib/ops.py", kAddInPython}});
  hand_in("h", {{"src/hw.py", "import glob\n" + reading("*glob.glob('*.txt')")},
                {"src/rule.txt", "int.__add__"},
                {"notes.txt", ""}});
  expect("a:AC b:AC c:AC d:AC e:AC f:AC g:AC h:AC");
  EXPECT_THAT(notes(0), HasSubstr("run from the top of the hand-in"));
  EXPECT_THAT(notes(4), Not(HasSubstr("run from")));
}

TEST_F(HandIns, JavaFindsAResourceBesideItsClass) {
  if (!here.has_program("javac")) GTEST_SKIP() << "Java is not installed";
  hand_in("a", {{"src/hw/Main.java",
                 "package hw;\nclass Main { public static void main(String[] words) {\n"
                 "var in = new java.util.Scanner(System.in);\n"
                 "var zero = new java.util.Scanner(Main.class.getResourceAsStream(\"z.txt\")).nextInt();\n"
                 "System.out.println(in.nextInt() + in.nextInt() + zero); } }\n"},
                {"src/hw/z.txt", "0\n"},
                {"README.md", ""}});
  expect("a:AC");
}

TEST_F(HandIns, GetNoMarkWhereANumberedHelperCouldBeTheMeantOne) {
  hand_in("a", {{"main.c", calling_add()}, {"ops.c", kAdd}, {"ops2.c", replace_all(kAdd, "+", "-")}});
  hand_in("b", {{"main.c", calling_add()}, {"ops.c", kAdd}, {"ops2.c", kAdd}});
  expect("a:JE b:AC");
}

TEST_F(HandIns, KeepASourceThatOnlyActsAtTheStart) {
  const std::string main = calling_add("extern int (*add)(int, int);");
  const std::string pointer = "int (*add)(int, int);";
  const std::string setter =
      "extern int (*add)(int, int);\nstatic auto set = add = [](int a, int b) { return a + b; };";
  hand_in("a", {{"main.cpp", main}, {"ops.cpp", pointer}, {"ops2.cpp", setter}, {"ops3.cpp", pointer}});
  hand_in("b", {{"main.cpp", main}, {"ops.cpp", pointer}, {"setup.cpp", setter}, {"scratch.cpp", "to do"}});
  expect("a:AC b:AC");
  EXPECT_THAT(notes(0), HasSubstr("built with ops2.cpp too"));
}

TEST_F(HandIns, GoFindsItsPackages) {
  if (!here.has_program("go")) GTEST_SKIP() << "Go is not installed";
  const auto calling = [](const std::string& imports, const std::string& add) {
    return "package main\nimport \"fmt\"\n" + imports + "\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(" +
           add + "(a, b)) }\n";
  };
  const std::string main = calling("import \"example.org/hw/internal/ops\"", "ops.Add");
  const std::string add = "\nfunc Add(a, b int) int { return a + b }\n";
  const std::string module = "module example.org/hw\n\ngo 1.18\n";
  const std::string unreadable = module + "directive of a later version\n";
  hand_in("a", {{"go.mod", module}, {"main.go", main}, {"internal/ops/ops.go", "package ops" + add}});
  hand_in("b", {{"README.md", ""},
                {"hw/go.mod", module},
                {"hw/cmd/main.go", main},
                {"hw/internal/ops/ops.go", "package ops" + add}});
  hand_in("c", {{"go.mod", unreadable}, {"main.go", calling("", "Add") + add}});
  hand_in("d", {{"go.mod", unreadable}, {"main.go", main}, {"internal/ops/ops.go", "package ops" + add}});
  hand_in("e", {{"go.mod", module}, {"main.go", main}, {"internal/ops/ops.go", "package ops\nbroken"}});
  hand_in("f", {{"main.go", calling("", "add")},
                {"ops.go", "package main\nvar add func(int, int) int\n"},
                {"ops2.go", "package main\nfunc init() { add = Add }" + add}});
  expect("a:AC b:AC c:AC d:JE e:CE f:AC");
  EXPECT_THAT(notes(2), HasSubstr("built without its go.mod"));
}

TEST_F(HandIns, EachCanvasAttemptHasTheHelperOfItsTime) {
  const std::string main = importing("from util import add");
  const std::string wrong = replace_all(kAddInPython, "a + b", "-1");
  here.write("class/ann_7_101_main.py", main);
  here.write("class/ann_7_102_util.py", kAddInPython);
  here.write("class/ann_7_103_util-1.py", wrong);
  here.write("class/ann_7_104_main-1.py", main);
  here.write("class/bob_8_105_main.py", main);
  here.write("class/bob_8_106_util.py", wrong);
  here.write("class/bob_LATE_8_107_util-1.py", kAddInPython);
  expect("ann:WA bob:AC");
  EXPECT_THAT(notes(1), HasSubstr("handed in late"));
  expect("ann:AC ann:WA bob:WA bob:AC",
         {here.write("course.yaml", "submissions: class\nproblems: {sum: {points: 1}}\nattempt: best\n")});
}

TEST_F(HandIns, ABlackboardAttemptTakesWhatItLacksFromEarlierOnes) {
  const auto upload = [&](const std::string& who, int day, const std::string& name, const std::string& content) {
    here.write("class/HW_" + who + "_attempt_2026-03-0" + std::to_string(day) + "-10-00-00_" + name, content);
  };
  upload("a", 1, "main.c", calling_add());
  upload("a", 1, "add.c", "broken");
  upload("a", 2, "add.c", kAdd);
  upload("a", 3, "report.pdf", "");
  upload("b", 1, "hw.py", importing("from util import add"));
  upload("b", 2, "util.py", kAddInPython);
  upload("c", 1, "random.py", "print(-1)");
  upload("c", 2, "hw.py", "from random import shuffle\n" + std::string(kSumInPython));
  upload("d", 1, "hw.py", "import util");
  upload("d", 1, "util.py", kAddInPython);
  upload("d", 2, "hw.py", importing("from util import add"));
  expect("a:AC b:AC c:AC d:AC");
  EXPECT_THAT(notes(0), HasSubstr("add.c is from a later attempt than main.c"));
  const std::string course =
      "submissions: class\nproblems: {sum: {points: 8}}\nattempt: best\n"
      "deadline: 2026-03-01 22:00\nlate: {penalty: 25%, per: day}\n";
  expect("a:CE a:AC b:RTE b:AC c:WA c:AC d:WA d:AC", {here.write("course.yaml", course), "--csv", "marks.csv"});
  EXPECT_THAT(here.read("marks.csv"), HasSubstr("a,a,6"));
}

TEST_F(HandIns, AFileThatComesAfterAnArchiveJoinsItsNamesake) {
  const std::string main = importing("from util import add");
  const std::string wrong = replace_all(kAddInPython, "a + b", "-1");
  here.write("class/ann_7_101_hw.zip", pack({{"hw/main.py", main}, {"hw/util.py", wrong}}));
  here.write("class/ann_7_102_util-0b5e7c1a-22d4-4f6e-9a31-7c5d3e8f9a10.py", kAddInPython);
  here.write("class/bob_8_103_hw.zip", pack({{"main.py", main}, {"util.py", wrong}, {"old/util.py", wrong}}));
  here.write("class/bob_8_104_util.py", kAddInPython);
  expect("ann:AC");
  EXPECT_THAT(graded.json_at("/missing"), HasSubstr("nothing tells whether util.py"));
}

TEST_F(HandIns, AnEarlierHeaderHidesTheSystemsOnlyIfItIsNeeded) {
  const auto upload = [&](const std::string& who, int day, const std::string& name, const std::string& content) {
    here.write("class/HW_" + who + "_attempt_2026-03-0" + std::to_string(day) + "-10-00-00_" + name, content);
  };
  for (const char* who : {"a", "b"}) {
    upload(who, 1, "main.c", "int main(void) {}");
    upload(who, 1, "math.h", kAdd);
  }
  upload("a", 2, "main.c", calling_add("#include <math.h>\n#define add(a, b) (isfinite(INFINITY) + a + b)"));
  upload("b", 2, "main.c", calling_add("#include \"math.h\""));
  expect("a:AC b:AC");
}

TEST_F(HandIns, ALateFileThatNoCodeNamesCostsOnlyIfItIsUsed) {
  const std::string loader = importing("add = __import__('a' + 'dder').add");
  const auto upload = [&](const std::string& who, const std::string& main, const std::string& name,
                          const std::string& late) {
    here.write("class/HW_" + who + "_attempt_2026-03-01-10-00-00_main.py", main);
    here.write("class/HW_" + who + "_attempt_2026-03-02-10-00-00_" + name, late);
  };
  upload("a", loader, "adder.py", kAddInPython);
  upload("b", kSumInPython, "notes.txt", "");
  upload("c", importing("add = eval(open('rule' + '.txt').read())"), "rule.txt", "int.__add__");
  here.write("canvas/di_7_101_main.py", loader);
  here.write("canvas/di_LATE_7_102_adder.py", kAddInPython);
  const std::string course =
      "submissions: [class, canvas]\nproblems: {sum: {points: 8}}\ndeadline: 2026-03-01\nlate: {penalty: 2}\n";
  expect("a:JE b:AC c:AC di:AC", {here.write("course.yaml", course), "--csv", "marks.csv"});
  for (const char* row : {"b,b,8,", "c,c,6,", "di,7,?,"}) EXPECT_THAT(here.read("marks.csv"), HasSubstr(row));
}

TEST_F(HandIns, JavacSaysWhichFilesToLeaveOut) {
  if (!here.has_program("javac")) GTEST_SKIP() << "Java is not installed";
  const std::string main = R"( { public static void main(String[] words) {
  java.util.Scanner in = new java.util.Scanner(System.in);
  System.out.println(Adder.add(in.nextInt(), in.nextInt()));
} })";
  const std::string adder = "class Adder { static int add(int a, int b) { return a + b; } }";
  hand_in("a", {{"sum.java", "public class Main" + main},
                {"Helpers.java", adder},
                {"Checks.java", "import org.junit.Test;\nclass Checks {}"}});
  hand_in("b", {{"Sum.java", "class Sum" + main},
                {"Demo.java", adder + "class Demo { public static void main(String[] words) {} }"}});
  hand_in("c", {{"Sum.java", "class Sum" + main},
                {"Adder.java", "public " + adder},
                {"Adder - Copy.java", "public " + replace_all(adder, "a + b", "0")}});
  hand_in("d", {{"Sum.java", "class Sum" + main}, {"Adder.java", adder}, {"old/Adder.java", adder}});
  hand_in("e", {{"Sum.java", "class Sum" + main}, {"Adder.java", "broken"}, {"old/Adder.java", adder}});
  hand_in("f", {{"Sum.java", "class Sum" + main}, {"Adder.java", adder}, {"Draft.java", adder}});
  expect("a:AC b:AC c:AC d:AC e:CE f:JE");
  EXPECT_THAT(notes(0), HasSubstr("sum.java is built under the name Main.java"));
  EXPECT_THAT(notes(0), HasSubstr("Checks.java was not compiled"));
}

TEST_F(HandIns, TheTestsTellWhichProgramIsMeantOrThereIsNoMark) {
  const std::string generator = "print('1 2')\n";
  const std::string half_right = "a, b = map(int, input().split())\nprint(a + b if a == 1 else -1)\n";
  hand_in("a", {{"main.py", kSumInPython}, {"sum_gen.py", generator}});
  hand_in("b", {{"sum.py", kSumInPython}, {"try.py", "import sum\nprint('tried')"}});
  hand_in("c", {{"first.py", generator}, {"second.py", kSumInPython}});
  hand_in("d", {{"main.py", "print('Hello')"}, {"sum_brute.py", kSumInPython}});
  hand_in("e", {{"fast.py", half_right}, {"slow.py", kSumInPython}});
  hand_in("f", {{"sum.py", half_right}, {"brute.py", kSumInPython}});
  hand_in("g", {{"main.py", "print(-1)"}, {"gen.py", generator}});
  hand_in("h", {{"sum.py", kSumInPython}, {"test_sum.py", "import sum"}});
  hand_in("i", {{"sum.py", "print(-1)"}, {"old/main.py", kSumInPython}});
  hand_in("j", {{"sum.py", kSumInPython}, {"main_old.py", half_right}});
  hand_in("k", {{"adder.py", kAddInPython}, {"adder_tester.py", importing("from adder import add")}});
  hand_in("l", {{"sum.py", half_right}, {"gen.py", generator}});
  expect("a:AC b:AC c:AC d:JE e:JE f:JE g:WA h:AC i:JE j:AC k:JE l:WA", {"sum", "class", "--csv", "marks.csv"});
  EXPECT_THAT(notes(1), HasSubstr("graded in place of try.py, which passes no test"));
  EXPECT_THAT(graded.json_at("/unmatched"), Not(HasSubstr("second.py\"")));
  EXPECT_THAT(graded.submissions.at(4).message, HasSubstr("which of fast.py (WA), slow.py (AC)"));
  EXPECT_THAT(here.read("marks.csv"), HasSubstr("e,1,JE,JE"));
}

TEST_F(HandIns, AttemptsThatCannotBeToldApartGetNoZero) {
  hand_in("a", {{"sum.py", kSumInPython}, {"sum.c", kSumInC}});
  hand_in("b", {{"sum.py", kSumInPython}});
  hand_in("c", {{"sum.py", kSumInPython}, {"sum_v1.py", ""}});
  expect("b:AC", {"sum", "class", "--csv", "marks.csv"});
  EXPECT_THAT(here.read("marks.csv"), HasSubstr("a,1,?,?"));
}

TEST_F(HandIns, OneProblemsProgramMayUseAnothers) {
  write_sum_problem(here, "again");
  hand_in("a", {{"sum.py", kAddInPython + std::string("if __name__ == '__main__': ") + kSumInPython},
                {"again.py", importing("from sum import add")}});
  expect("a:AC a:AC", {"sum,again", "class"});
}

TEST_F(HandIns, AreNotMadeOfSeveralPeoplesFiles) {
  here.write("sum/include/main.c", calling_add());
  for (const std::string name : {"ann", "bob"}) here.write("class/" + name + ".c", kAdd);
  here.write("class/sum.c", kAdd + calling_add());
  expect("ann:AC bob:AC class:AC");
  write_sum_problem(here, "other");
  here.write("room/main.py", "import os\nassert os.listdir() == ['main.py']\n" + std::string(kSumInPython));
  here.write("room/grades.csv", "");
  here.write("room/cat/other.rb", "");
  expect("room:AC", {"other", "room"});
  EXPECT_THAT(graded.json_at("/missing"), HasSubstr("cat"));
}

TEST_F(HandIns, HoldNothingOfTheProblemAndNoReadyOutput) {
  hand_in("a",
          {{"sum.py", "import glob\nprint(*(open(name).read() for name in glob.glob('**/*.txt', recursive=True)))"},
           {"tests/input1.txt", ""},
           {"tests/output1.txt", "42\n"}});
  expect("a:WA", {"class/a_1_assignsubmission_file/tests", "class"});
  EXPECT_THAT(graded.submissions.at(0).message, HasSubstr("no output"));
  here.write("own/p.zip", pack({{"p/input/input0.txt", ""}, {"p/output/output0.txt", "42\n"}}));
  here.write("own/main.py", here.read("class/a_1_assignsubmission_file/sum.py"));
  expect("own:WA", {"own/p.zip", "own"});
  hand_in("b", {{"sum.py", kSumInPython}, {"result.txt", "stale"}});
  expect("a:WA b:AC", {"sum", "class", "--output-file", "result.txt", "--files-or-stdio"});
}

}  // namespace
}  // namespace gavel::testing
