// Lists of calls, in doctest's form.

#include "runner/testing/assignment_fixture.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

using Calls = AssignmentFixture;

TEST_F(Calls, OnlyTheValueCountsAndALoopCostsOneCall) {
  write({{"p/calls.txt",
          "\xEF\xBB\xBFSome words.\r\n\r\n  >>> twice(4)\r\n  8\r\n  >>> twice('a')\r\n  \"aa\"\r\n"
          "  >>> print(twice(\r\n  ...   [1]))\r\n  [1, 1]\r\n"},
         {"class/a/Twice (1).py", "def twice(x):\n    print(x)\n    return 2 * x\nprint(twice(int(input())))\n"},
         {"class/b/p.py", "def twice(x):\n    while x == 4:\n        pass\n    return x + x\n"},
         {"class/c/p.py", "def twice(x):\n    print(repr(2 * x))\n"},
         {"class/d/p.py", "def double(x):\n    return 2 * x\n"},
         {"class/e/p.py",
          "class Any:\n    def __eq__(self, other):\n        return True\ndef twice(x):\n    return Any()\n"}});
  expect({"p", "class", "--all-tests", "--time-limit", "0.5", "--feedback", "pages", "--no-explain"},
         "a:AC b:TLE c:WA d:RTE e:WA");
  EXPECT_EQ(tests_of("b/p.py"), "calls/1:TLE calls/2:AC calls/3:AC");
  EXPECT_EQ(graded["c/p.py"].message, "calls/1: twice(4): expected 8 to be returned, but it is only printed");
  EXPECT_THAT(here.read("pages/d.html"), HasSubstr("twice&apos; is not defined"));
  EXPECT_THAT(text_in("pages"), Not(HasSubstr("twice(4)")));
}

TEST_F(Calls, TheExpectedValuesAreNotInTheSandbox) {
  write({{"p/calls.txt", ">>> holds('calls')\nTrue\n>>> holds('zeb' + 'ra')\nFalse\n>>> name()\n'zebra'\n"},
         {"a.py",
          "import os\ndef name():\n    return 'arbez'[::-1]\ndef holds(word):\n"
          "    return any(word.encode() in open(file, 'rb').read() for file in os.listdir() if os.path.isfile(file)\n"
          "               and file != '.gavel-report')\n"}});
  expect({"p", "a.py"}, "a:AC");
}

TEST_F(Calls, StateExceptionsAndPrintingFollowDoctest) {
  const std::string stack =
      "class Stack(list):\n    push = list.append\ndef table():\n    return {'b': {2, 1}, 'a': (1,)}\n"
      "def show(n):\n    print('*' * n)\n    print()\n    print(n)\n";
  write({{"p/t.doctest",
          ">>> from lab import *\n>>> s = Stack()\n>>> s.push(1)\n>>> table()\n{'a': (1,), \"b\": {1,2}}\n>>> "
          "s.pop()\n1\n"
          ">>> s.pop()\nTraceback (most recent call last):\n  ...\nIndexError: pop from empty list\n"
          ">>> show(2)\n**\n<BLANKLINE>\n2\n"},
         {"class/a/lab.py", stack},
         {"class/b/lab.py", stack + "def table():\n    import os\n    os._exit(0)\n"},
         {"class/c/lab.py", stack + "def table():\n    return {'b': {2, 1}, 'a': 1}\nStack.pop = lambda s: 1\n"}});
  expect({"p", "class", "--all-tests"}, "a:AC b:RTE c:WA");
  EXPECT_EQ(tests_of("b/lab.py"), "t/1:AC t/2:RTE t/3:AC t/4:AC t/5:AC");
  EXPECT_EQ(tests_of("c/lab.py"), "t/1:AC t/2:WA t/3:AC t/4:WA t/5:AC");
}

TEST_F(Calls, ALoopOrAnExitDoesNotCostLaterCallsTheirState) {
  const std::string bank =
      "import os\nsaved = []\ndef save(n):\n    saved.append(n)\ndef total():\n    return sum(saved)\n";
  write({{"p/t.txt", ">>> save(2)\n>>> audit()\n>>> save(3)\n>>> audit()\n>>> total()\n5\n>>> total()\n6\n"},
         {"class/a/p.py", bank + "def audit():\n    while True:\n        pass\n"},
         {"class/b/p.py", bank + "def audit():\n    os._exit(0)\n"}});
  expect({"p", "class/b", "--all-tests", "--no-explain"}, "b:RTE");
  EXPECT_EQ(tests_of("p.py"), "t/1:AC t/2:RTE t/3:AC t/4:RTE t/5:AC t/6:WA");
  here.write("p/t.txt", ">>> save(2)\n>>> audit()\n>>> total()\n2\n");
  expect({"p", "class/a", "--all-tests", "--no-explain", "--time-limit", "0.5"}, "a:TLE");
  EXPECT_EQ(tests_of("p.py"), "t/1:AC t/2:TLE t/3:AC");
}

TEST_F(Calls, AFailedAssignmentOrAssertIsNotPassedOver) {
  write({{"p/t.txt",
          ">>> ok = check(1)\n>>> ok\nTrue\n>>> ok = check(2)\n>>> ok\nTrue\n>>> assert check(3) == True\n"
          ">>> n = 1\n>>> n += None\nTraceback (most recent call last):\n"
          "TypeError: unsupported operand type(s) for +=: 'int' and 'NoneType'\n>>> check(n)\nTrue\n"},
         {"class/a/p.py", "def check(n):\n    print('debug')\n    return True\n"},
         {"class/b/p.py", "def check(n):\n    return 1 / (n - 2) < 0\n"}});
  expect({"p", "class", "--all-tests", "--no-explain"}, "a:AC b:RTE");
  EXPECT_EQ(tests_of("b/p.py"), "t/1:AC t/2:RTE t/3:RTE t/4:AC t/5:AC");
  EXPECT_THAT(graded["b/p.py"].message, HasSubstr("ZeroDivisionError"));
}

TEST_F(Calls, AssertsNeedNoValuesWhereverTheyStand) {
  write({{"p/t.txt", ">>> assert twice(3) == 6\n>>> for x in range(3):\n...   assert twice(x) == 2 * x\n"},
         {"model.py", "def twice(x):\n    print('debug')\n    return 2 * x\n"},
         {"class/a/p.py", "def twice(x):\n    return x + x\n"},
         {"class/b/p.py", "def twice(x):\n    return 6\n"}});
  expect({"p", "class", "--no-explain"}, "a:AC b:RTE");
  expect({"p", "class", "--solution", "model.py", "--no-explain"}, "a:AC b:RTE");
}

TEST_F(Calls, AFailedChangeOfAVariableFailsItsUserWithItsOwnError) {
  write(
      {{"p/t.txt", ">>> d = {'n': 2}\n>>> assert twice(d['n']) == 4, 'SECRET'\n>>> d['n'] = half(4)\n>>> d['n']\n2\n"},
       {"class/a/p.py", "def twice(x):\n    return 0\ndef half(x):\n    return x // 0\n"}});
  expect({"p", "class", "--all-tests", "--no-explain"}, "a:RTE");
  EXPECT_THAT(graded["p.py"].tests.at(1).message, HasSubstr("uncaught ZeroDivisionError"));
}

TEST_F(Calls, AModelFillsInTheValuesAndAKitHoldsTheVisibleOnes) {
  write({{"p/calls.txt", ">>> small = 4\n>>> large = 7001\n>>> twice(small)\n>>> twice(large)\n>>> show(3)\n"},
         {"model.py", "def twice(x):\n    print('debug')\n    return 2 * x\ndef show(x):\n    print(x)\n"},
         {"class/a.py", "def twice(x):\n    return x + x\ndef show(x):\n    print(x)\n"},
         {"class/b.py", "def twice(x):\n    return 8\ndef show(x):\n    print(x)\n"},
         {"course.yaml", "problems: {p: {solution: model.py, tests: {'calls/{1,3}': {visible: true}}}}\n"}});
  EXPECT_THAT(here.gavel({"grade", "p", "class"}).err, HasSubstr("no call has a value"));
  expect({"p", "class", "--solution", "model.py"}, "a:AC b:WA");
  EXPECT_EQ(graded["b.py"].message, "calls/2: twice(large): expected 14002, got 8");
  ASSERT_EQ(here.gavel({"export", "course.yaml", "kit", "--samples"}).code, 0);
  EXPECT_EQ(here.read("kit/calls.txt"), ">>> small = 4\n>>> twice(small)\n8\n>>> show(3)  # prints\n3\n");
  expect({"kit", "class"}, "a:AC b:AC");
}

TEST_F(Calls, AMistakeIsNamedWithItsLine) {
  write({{"p/calls.txt", ">>> f(1)\n1\n>>> f(2 3)\n2\n"}, {"a.py", "def f(x):\n    return 1 // (x - 2)\n"}});
  const auto error_of = [&](const Words& more) {
    Words arguments{"grade", "p", "a.py"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return here.gavel(arguments).err;
  };
  EXPECT_THAT(error_of({}), HasSubstr("p/calls.txt:3: SyntaxError"));
  here.write("p/calls.txt", "\n>>> f(1)  # doctest: +ELLIPSIS\n1\n");
  EXPECT_THAT(error_of({}), HasSubstr("calls.txt:2: doctest's directives are not supported"));
  here.write("p/calls.txt", ">>> f(1)\n>>> f(2)\n");
  EXPECT_THAT(error_of({"--solution", "a.py"}), HasSubstr("calls.txt:2: the model solution cannot fill in a value"));
}

TEST_F(Calls, AKitHoldsNoHelperOfTheHiddenOnes) {
  write({{"p/sample.txt", ">>> from small import TWO\n>>> twice(TWO)\n4\n"},
         {"p/secret.txt", ">>> from large import MANY\n>>> twice(MANY)\n3400\n"},
         {"p/tests/small.py", "TWO = 2\n"},
         {"p/large.py", "MANY = 1700\n"}});
  const Finished exported = here.gavel({"export", "p", "kit", "--samples"});
  ASSERT_EQ(exported.code, 0) << exported;
  EXPECT_THAT(text_in("kit"), ::testing::AllOf(HasSubstr("TWO = 2"), Not(HasSubstr("1700"))));
  here.write("p/tests/small.py", "from large import MANY\nTWO = 2\n");
  EXPECT_THAT(here.gavel({"export", "p", "other", "--samples"}).err, HasSubstr("a kit would hold the file large.py"));
  write({{"p/tests/small.py", "TWO = int(open('sizes.csv').readline())\n"},
         {"p/large.py", "MANY = int(open('sizes.csv').readlines()[1])\n"},
         {"p/sizes.csv", "2\n1700\n"}});
  EXPECT_THAT(here.gavel({"export", "p", "other", "--samples"}).err, HasSubstr("a kit would hold the file sizes.csv"));
}

}  // namespace
}  // namespace gavel::testing
