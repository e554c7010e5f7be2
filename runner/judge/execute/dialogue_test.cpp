// Programs that prompt, and exit codes.

#include "runner/testing/assignment_fixture.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

using Dialogues = AssignmentFixture;
using ExitCodes = AssignmentFixture;

constexpr const char* kAskingSum = R"(#include <stdio.h>
int main(void) {
  int a, b;
  printf("Adds two numbers.\nFirst: ");
  scanf("%d", &a);
  puts("Second:");
  scanf("%d", &b);
  printf("%d\n", a + b);
})";

TEST_F(Dialogues, ATranscriptHoldsTheTypedLines) {
  write({{"p/1.in", "Ann\r\n20"},
         {"p/1.ans", "Name: Ann\nAge: 20\nAnn turns 21\n"},
         {"class/a.py", "n = input('Name: ')\nprint(n, 'turns', int(input('Age: ')) + 1)\n"},
         {"class/b.c",
          "#include <stdio.h>\nint main(void) { char n[9]; int a; printf(\"Name: \"); scanf(\"%s\", n);\n"
          "printf(\"Age: \"); scanf(\"%d\", &a); printf(\"%s turns %d\\n\", n, a + 1); }\n"},
         {"class/c.py", "print('Name: Age: ', end='')\nprint(input(), 'turns', int(input()) + 1)\n"}});
  expect({"p", "class", "--dialogue", "transcript"}, "a:AC b:AC c:WA");
  expect({"p", "class/a.py"}, "a:WA");
}

TEST_F(Dialogues, PromptsAreIgnoredButResultsBetweenThemAreNot) {
  const std::string loop = "for i in range(2):\n    print('Your number please')\n    n = int(input('> '))\n";
  write({{"p/1.in", "1\n2\n"},
         {"p/1.ans", "2\n4\n"},
         {"class/a.py", loop + "    print(2 * n)\n"},
         {"class/b.py", loop + "    print(n * n)\n"},
         {"class/c.py", "import sys\nfor line in sys.stdin:\n    print(2 * int(line))\n"},
         {"class/d.py", loop + "    print(2 * n)\ninput()\n"},
         {"class/e.py", loop + "    print(2 * n)\nprint('Bye')\n"}});
  expect({"p", "class", "--dialogue", "ignore-prompts"}, "a:AC b:WA c:AC d:RTE e:WA");
}

TEST_F(Dialogues, EachRuntimeIsSeenToWait) {
  if (!here.has_program("javac") || !here.has_program("node")) GTEST_SKIP() << "Java or Node.js is not installed";
  write({{"p/1.in", "4\n"},
         {"p/1.ans", "n: 4\n8\n"},
         {"class/a.java",
          "class A { public static void main(String[] a) { System.out.print(\"n: \");\n"
          "System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }"},
         {"class/b.js",
          "const lines = require('readline').createInterface({input: process.stdin, output: process.stdout});\n"
          "lines.question('n: ', n => { console.log(String(2 * n)); lines.close(); });\n"}});
  expect({"p", "class", "--dialogue", "transcript"}, "a:AC b:AC");
}

TEST_F(Dialogues, LongLinesAndManyLinesArriveWhole) {
  std::string input = std::string(10'000, 'x') + "\n";
  for (int line = 0; line < 1000; ++line) input += "\x03\x7f\x15\n";
  write({{"p/1.in", input},
         {"p/1.ans", "True 14001\n"},
         {"a.py", "import sys\nprint(sys.stdin.isatty() and sys.stdout.isatty(), len(sys.stdin.read()))\n"}});
  expect({"p", "a.py", "--dialogue", "ignore-prompts"}, "a:AC");
}

TEST_F(Dialogues, InitProposesItAndTheModelsPromptsLeaveTheAnswers) {
  write({{"p/sample1.in", "1\n2\n"},
         {"p/sample1.ans", "Adds two numbers.\nFirst: Second:\n3\n"},
         {"p/2.in", "2\n2\n"},
         {"p/solution.c", kAskingSum},
         {"class/a.py", "print(int(input('a? ')) + int(input('b? ')))\n"},
         {"class/b.py", "print(int(input('a? ')) * int(input('b? ')))\n"}});
  ASSERT_EQ(here.gavel({"init", "./p", "class"}).code, 0);
  EXPECT_THAT(here.read("course.yaml"), HasSubstr("    dialogue: ignore-prompts"));
  expect({"course.yaml"}, "a:AC b:WA");
  ASSERT_EQ(here.gavel({"export", "course.yaml", "kit", "--samples"}).code, 0);
  expect({"kit", "class"}, "a:AC b:WA");
  EXPECT_THAT(here.gavel({"export", "kit", "package"}).err, HasSubstr("because of its dialogue"));
  EXPECT_THAT(here.gavel({"grade", "kit", "class", "--file-io"}).err, HasSubstr("--dialogue does not apply"));

  here.write("quiet.py", "print(int(input()) + int(input()))\n");
  EXPECT_THAT(here.gavel({"init", "./kit", "class", "--solution", "quiet.py", "--out", "-"}).out,
              Not(HasSubstr("dialogue")));
}

TEST_F(ExitCodes, ATestStatesItsOwnAndAProblemMayIgnoreThem) {
  write({{"p/1.in", "0\n"},
         {"p/1.ans", "done\n"},
         {"p/2.in", "1\n"},
         {"p/2.ans", "done\n"},
         {"p/2.rc",
          "\xEF\xBB\xBF"
          "1\r\n"},
         {"class/a.py", "print('done')\nexit(int(input()))\n"},
         {"class/b.py", "print('done')\n"},
         {"class/c.py", "print('done')\nexit(7)\n"},
         {"class/d.py", "print(1 // 0)\n"}});
  expect({"p", "class"}, "a:AC b:RTE c:RTE d:RTE");
  EXPECT_EQ(graded["b.py"].message, "2: exit code 0, where 1 is required");
  expect({"p", "class", "--ignore-exit-code"}, "a:AC b:AC c:AC d:RTE");
  EXPECT_THAT(here.gavel({"export", "p", "package"}).err, HasSubstr("the exit code that test 2 expects"));
  here.write("p/2.rc", "one\n");
  EXPECT_THAT(here.gavel({"grade", "p", "class"}).err, HasSubstr("2.rc:1: expected an exit code from 0 to 255"));
}

}  // namespace
}  // namespace gavel::testing
