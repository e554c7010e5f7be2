// What a problem or a flag says about how a solution is built and run.

#include "runner/testing/packages_fixture.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

// Each test grades one program under two settings, so it also shows that the cache tells them apart.

TEST_F(Packages, LimitsCanDifferByLanguage) {
  write_tests("p", {"1"});
  const std::string large = std::string("held = b'x' * (90 << 20)\n") + kEcho;
  expect({"p", "--memory-limit", "64", "--language-memory", "cpp=3x"}, {{large, "MLE 0"}});
  expect({"p", "--memory-limit", "64", "--language-memory", "python3=3x"}, {{large, "AC 100"}});
  const std::string slow = std::string("import time\nwhile time.process_time() < 0.4: pass\n") + kEcho;
  expect({"p", "--time-limit", "0.2"}, {{slow, "TLE 0"}});
  play.write("p/generators/gavel.yaml", "languages: {python3: {time: 5}}\n");
  expect({"p", "--time-limit", "0.2"}, {{slow, "AC 100"}});
}

TEST_F(Packages, FilesHaveAnyNamesAndMayStandBesideStdio) {
  write_tests("p", {"1"});
  const std::string with_files = "open('output.txt', 'w').write(open('input.txt').read())\n";
  Words arguments{"p", "--input-file", "input.txt", "--output-file", "output.txt"};
  expect(arguments, {{with_files, "AC 100"}, {"print(1)", "WA 0"}});
  arguments.emplace_back("--files-or-stdio");
  expect(arguments, {{with_files, "AC 100"}, {"print(1)", "AC 100"}, {kEcho, "AC 100"}});
}

TEST_F(Packages, StderrCountsAsOutputUnlessIgnored) {
  write_tests("p", {"1"});
  const std::string noisy = std::string("import sys\nsys.stderr.write('x' * (2 << 20))\n") + kEcho;
  EXPECT_THAT(expect({"p", "--output-limit", "1"}, {{noisy, "OLE 0"}})["s0.py"].message, HasSubstr("stderr"));
  expect({"p", "--output-limit", "1", "--ignore-stderr"}, {{noisy, "AC 100"}});
  const Graded flood =
      expect({"p", "--output-limit", "1", "--ignore-stderr"}, {{noisy + "print('x' * (2 << 20))", "OLE 0"}});
  EXPECT_THAT(flood["s0.py"].message, ::testing::EndsWith("printed more than 1 MiB to stdout"));
}

TEST_F(Packages, OlderCppIsTriedUnlessTheStandardIsFixed) {
  write_tests("p", {"1"});
  play.write("old.cpp", "#include <cstdio>\nint main() { int concept = 1; std::printf(\"%d\", concept); }\n");
  const Finished retried = play.gavel({"grade", "p", "old.cpp"});
  EXPECT_THAT(retried.out, ::testing::AllOf(HasSubstr(" AC "), HasSubstr("compiled with -std=gnu++17")));
  EXPECT_EQ(grade(play, {"p", "old.cpp", "--std", "c++20"})["old.cpp"].verdict, "CE");
}

TEST_F(Packages, DataInGbkMatchesASourceInGbk) {
  write("p", {{"1.in", "1\n"}, {"1.out", "\xC4\xE3\xBA\xC3\n"}});
  play.write("hello.c", "#include <stdio.h>\nint main(void) { puts(\"\xC4\xE3\xBA\xC3\"); }\n");
  EXPECT_EQ(grade(play, {"p", "hello.c", "--encoding", "GBK"})["hello.c"].verdict, "AC");
  EXPECT_EQ(grade(play, {"p", "hello.c"})["hello.c"].verdict, "AC");
  EXPECT_EQ(play.gavel({"check", "p", "p/1.in", "-"}, "你好\n").code, 0);
  EXPECT_EQ(play.gavel({"check", "p", "p/1.in", "p/1.out"}).code, 0);
  EXPECT_EQ(play.gavel({"check", "p", "p/1.in", "-"}, "你们\n").code, 1);
  play.write("p/submissions/accepted/hello.c", play.read("hello.c"));
  EXPECT_THAT(play.gavel({"verify", "p"}).out, HasSubstr("1 of 1 example submission"));
}

TEST_F(Packages, AnInputsBytesAreNotChangedOnAGuess) {
  write("p", {{"1.in", "\xC4\xE3\n"}, {"1.out", "3 \xC4\xE3\n"}});
  expect({"p"}, {{"data = open(0, 'rb').read()\nopen(1, 'wb').write(b'%d ' % len(data) + data)\n", "AC 100"}});
}

}  // namespace
}  // namespace gavel::testing
