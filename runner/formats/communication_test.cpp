// CMS's tasks in which a manager talks to the solution through named pipes.

#include "runner/testing/packages_fixture.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

// Passes the input through each process in turn, and gives half the points if one more comes back.
constexpr const char* kRelay = R"(import sys
start = text = open("input.txt").read().strip()
for back, forth in zip(sys.argv[1::2], sys.argv[2::2]):
    try:
        with open(forth, "w") as pipe:
            print(text, file=pipe)
    except BrokenPipeError:
        pass
    text = open(back).read().strip()
print({start: 1, str(int(start) + 1): 0.5}.get(text, 0))
print("got", text, file=sys.stderr)
)";

class Communication : public Packages {
 protected:
  void write_task(const std::string& settings, const std::string& manager = kRelay) const {
    write("p", {{"task.yaml", "name: relay\ntime_limit: 1\n" + settings},
                {"input/input0.txt", "4\n"},
                {"check/manager.py", manager}});
  }
};

TEST_F(Communication, AProgramWithoutAStubUsesItsStandardStreams) {
  play.use_own_cache();
  write_task("");
  const Graded graded = expect({"p"}, {{"print(open(0).read())", "AC 100"},
                                       {"print(int(input()) + 1)", "WA 50"},
                                       {"pass", "WA 0"},
                                       {"raise SystemExit(3)", "RTE 0"},
                                       {"print(input())\nraise SystemExit(3)", "RTE 0"}});
  EXPECT_EQ(graded["s1.py"].message, "000: got 5");
  EXPECT_TRUE(grade(play, {"p", "s0.py"})["s0.py"].tests.at(0).cached);
}

TEST_F(Communication, EachProcessOfAStubGetsItsOwnPipesAndNumber) {
  write_task("num_processes: 2\n");
  play.write("p/sol/stub.py",
             "import relay, sys\nn = int(open(sys.argv[1]).read())\nprint(relay.step(int(sys.argv[3]), n), "
             "file=open(sys.argv[2], 'w'))\n");
  const Graded graded = expect({"p"}, {{"def step(index, n): return [n + 7, n - 7][index]", "AC 100"},
                                       {"def step(index, n): return n + index", "WA 50"},
                                       {"def step(index, n): return n // (1 - index)", "RTE 0"},
                                       {"raise SystemExit(0)", "WA 0"}});
  EXPECT_THAT(graded["s2.py"].message, ::testing::AllOf(HasSubstr("process 1: "), HasSubstr("the manager said: got")));
}

TEST_F(Communication, TheProcessesShareOneTimeLimit) {
  write_task("num_processes: 3\n");
  expect({"p", "--time-limit", "0.6"},
         {{"import time\nwhile time.process_time() < 0.45: pass\nprint(input())", "TLE 0"}});
}

TEST_F(Communication, AManagerThatFailsIsAJudgeError) {
  write_task("user_io: fifo_io\n", "raise SystemExit(9)\n");
  EXPECT_THAT(expect({"p"}, {{"import sys\nopen(sys.argv[1]).read()", "JE"}})["s0.py"].message,
              HasSubstr("the manager exited with code 9"));
}

TEST_F(Communication, OneTestNeedsNoAnswer) {
  write_task("");
  const Graded graded =
      grade(play, {"p", play.write("a.py", kEcho), play.write("b.py", "print(4)"), "--test", play.write("7.in", "7")});
  EXPECT_EQ(graded["a.py"].verdict, "AC");
  EXPECT_EQ(graded["b.py"].verdict, "WA");
}

TEST_F(Communication, ACheckerBesideTheManagerIsRefused) {
  write_task("");
  write("p", {{"c.py", ""}, {"generators/gavel.yaml", "checker: {program: c.py}\n"}});
  expect_refusal("p", "gavel.yaml:1: program: a checker does not apply, as the problem's manager");
}

TEST_F(Communication, OtherCommandsWorkOrRefuseByName) {
  write_task("");
  const std::string program = play.write("p/sol/solution.py", kEcho);
  EXPECT_THAT(play.gavel({"verify", "p"}).out, HasSubstr("1 of 1 example submission"));
  for (const Words& command : std::vector<Words>{{"solve", "p", program},
                                                 {"check", "p", program, program},
                                                 {"stress", "p", program},
                                                 {"export", "p", "out"},
                                                 {"grade", "p", program, "--checker", "wcmp"}}) {
    const Finished finished = play.gavel(command);
    EXPECT_EQ(finished.code, 2);
    EXPECT_THAT(finished.err, ::testing::ContainsRegex("a communication problem|manager"));
  }
}

}  // namespace
}  // namespace gavel::testing
