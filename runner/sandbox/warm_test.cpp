// Only a search forks Python's runs from a started interpreter, and a fork never decides anything.

#include <gmock/gmock.h>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kForked = "forked from a started interpreter";

// A program that wants to can tell, since the library takes the place of a function of the C library's.
constexpr const char* kIsForked = R"(import ctypes
place = lambda library: ctypes.cast(ctypes.CDLL(library).fopen, ctypes.c_void_p).value
forked = place(None) != place('libc.so.6')
)";

std::size_t count_forks(const Finished& run) {
  return std::ranges::count_if(split_lines(run.err), [](std::string_view line) { return contains(line, kForked); });
}

// The parameter comes first on the PATH, since interpreters differ in how they start.
class Warm : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (!GetParam().empty()) here.environment["PATH"] = GetParam() + ":" + std::getenv("PATH");
    if (!contains(here.start_program({"python3", "-VV"}).wait().out, "[GCC"))
      GTEST_SKIP() << "not on this machine: a python3 that is CPython";
  }

  Finished stress(const std::string& solution, const std::string& reference, Words more = {}) const {
    more.insert(more.begin(), {"stress", here.write("a.py", solution), "--reference", here.write("b.py", reference),
                               "--spec", "n: 1..1e9", "--count", "3", "--jobs", "1", "--no-explain", "-v"});
    return here.gavel(more);
  }

  Playground here;
};

TEST_P(Warm, GradingStartsEveryProgramCold) {
  write_sum_problem(here);
  here.write("own_file.py", "out = open(1, 'w')\nout.write(str(sum(map(int, input().split()))))\n");
  const Graded graded = grade(here, {"sum", "own_file.py", "-v", "--rejudge"});
  EXPECT_EQ(graded["own_file.py"].verdict, "AC");
  EXPECT_EQ(count_forks(graded), 0);
}

TEST_P(Warm, AForkStartsAndEndsAsTheInterpreterDoes) {
  for (const char* script :
       {"out = open(1, 'w')\nout.write('1 2')\n",
        "import atexit, threading, time\natexit.register(print, 2)\n"
        "threading.Thread(target=lambda: (time.sleep(0.01), print(1))).start()\n",
        "def f():\n try: yield\n finally: print(1, 2)\ng = f()\nnext(g)\n",
        "import math, os, sys\nprint(1 + hasattr(math, 'seen') + ('LD_PRELOAD' in os.environ), 1 + len(sys.argv))\n"
        "math.seen = 1\n",
        R"(import os, socket
def refuses(act, kind=OSError):
  try: act()
  except kind: return
  os._exit(9)
for act in (os.fork, socket.socket, os.setpgrp, lambda: open('x', 'w'), lambda: os.listdir('..')): refuses(act)
for number in (3, 4, 100): refuses(lambda: os.fstat(number))
print(1, 2)
)"}) {
    const Finished run = stress(script, "print(1, 2)");
    EXPECT_EQ(run.code, 0) << script << run;
    EXPECT_EQ(count_forks(run), 6) << script;
  }
}

TEST_P(Warm, AFindingStandsOnlyIfAColdStartShowsIt) {
  const std::string asks = kIsForked;
  for (const std::string& only_forked : {asks + "print(int(forked))", asks + "print(0)\nexit(int(forked))"}) {
    const Finished run = stress(only_forked, "print(0)");
    EXPECT_GT(count_forks(run), 0);
    EXPECT_EQ(run.code, 0) << run;
  }
  const Finished found = stress("print(7)", asks + "print(int(forked))", {"--out", "found"});
  ASSERT_EQ(found.code, 1) << found;
  for (const fs::path& file : list_files(here / "found")) {
    if (file.extension() == ".ans") {
      EXPECT_EQ(read_file(file, kib(1)), "0\n");
    }
  }
  EXPECT_EQ(count_forks(stress("print(0)", "print(0)", {"--no-shortcuts"})), 0);
}

TEST_P(Warm, LeavesARunNearTheMemoryLimitToAColdStart) {
  const std::string source = "held = b'x' * (40 << 20)\nprint('?')\n";
  write_sum_problem(here);
  const long peak =
      grade(here, {"sum", here.write("a.py", source), "--no-explain"})["a.py"].tests.at(0).memory_kib / 1024;
  for (const long limit : {peak - 1, peak + 2}) {
    const Finished run = stress(source, "print('?')", {"--memory-limit", std::to_string(limit)});
    EXPECT_EQ(run.code, limit < peak ? 1 : 0) << run;
  }
}

INSTANTIATE_TEST_SUITE_P(Pythons, Warm, ::testing::Values("", "/usr/bin"));

TEST(Cold, IsTheStartOfAnInterpreterThatWouldNotWait) {
  const Playground here;
  here.write(
      "table.yaml",
      "sh: {name: Shell, extensions: [.sh], program: sh, run: ['{program}', '{folder}/{entry}'], starts_warm: true}\n");
  const Finished run = here.gavel({"stress", here.write("a.sh", "echo 1\n"), "--reference", "a.sh", "--spec", "n: 1..9",
                                   "--count", "2", "--languages", "table.yaml", "-v"});
  EXPECT_EQ(run.code, 0) << run;
  EXPECT_THAT(run.err, Not(HasSubstr(kForked)));
}

}  // namespace
}  // namespace gavel::testing
