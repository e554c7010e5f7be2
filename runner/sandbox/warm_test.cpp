// A run that is forked from a started interpreter must be like one that starts cold.

#include <gmock/gmock.h>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kForked = "forked from a started interpreter";

class Warm : public ::testing::Test {
 protected:
  Warm() {
    for (const std::string test : {"1", "2", "3"}) {
      here.write("p/" + test + ".in", test + " é\r\nrest\n");
      here.write("p/" + test + ".args", "'a " + test + "' ü");
      here.write("p/" + test + ".ans", "?\n");
    }
  }

  void SetUp() override {
    const Graded tried = grade(here, {"p", here.write("try.py", "pass"), "-v", "--rejudge", "--no-explain"});
    const bool is_cpython = contains(here.start_program({"python3", "-VV"}).wait().out, "[GCC");
    if (!contains(tried.err, kForked) && !is_cpython) GTEST_SKIP() << "python3 is not the usual CPython";
    ASSERT_THAT(tried.err, HasSubstr(kForked));
  }

  Playground here;
};

// The checker rejects every output, with a hash of it for the reason.
TEST_F(Warm, ShowsAScriptWhatAColdStartWould) {
  here.write("show.py",
             "import sys, hashlib\nout = sys.stdin.buffer.read()\n"
             "open(sys.argv[3] + 'judgemessage.txt', 'w').write(hashlib.md5(out).hexdigest())\nsys.exit(43)\n");
  const std::map<std::string, std::string> scripts{
      {"sees", R"(import os, random, sys
import gc, resource, signal, threading
print(sys.argv[1:], sys.orig_argv[4:] if sys.version_info >= (3, 10) else 0, sys.flags, sorted(os.environ), sorted(globals()))
print(sys.path[0] == os.path.dirname(__file__) == os.getcwd(), len(sys.path), sorted(sys.modules), hash("a"), gc.isenabled())
print(os.open(os.devnull, 0), os.open(os.devnull, 0), os.getpgrp() == os.getpid(), sys._getframe().f_back)
print([signal.getsignal(number) for number in range(1, 32)], signal.pthread_sigmask(0, []), threading.active_count())
print([resource.getrlimit(kind) for kind in range(10)], threading.get_native_id() == os.getpid())
print([(s.encoding, s.errors, s.line_buffering, s.seekable(), s.isatty()) for s in (sys.stdin, sys.stdout, sys.stderr)])
print(repr(input()), sys.stdin.buffer.tell(), repr(sys.stdin.read()))
)"},
      {"depth", "def f(n):\n try: return f(n + 1)\n except RecursionError: return n\nprint(f(0))\n"},
      {"deep",
       "import sys\nsys.setrecursionlimit(10**6)\nf = lambda n: n and sum(map(f, [n - 1])) + 1\nprint(f(50000))\n"},
      {"ends",
       "import atexit, os, threading, time\natexit.register(print, 'last')\nclass A:\n def __del__(self): "
       "print('gone')\n"
       "a = A()\nthreading.Thread(target=lambda: (time.sleep(0.05), "
       "print('late'))).start()\nprint('held')\nos.write(1, b'first')\n"},
      {"unflushed", "import os\nprint('lost')\nos._exit(0)\n"},
      {"raises", "def f():\n  return 1 // 0\nf()\n"},
      {"exits", "raise SystemExit(7)\n"},
      {"signalled", "import os\nos.abort()\n"},
      {"confined",
       "import os, socket\nfor f in (os.fork, socket.socket, os.setpgrp, lambda: os.kill(os.getpid() - 2, 0), lambda: "
       "open('x', 'w'),\n"
       "  lambda: os.listdir('..'), lambda: os.fstat(100), lambda: os.fstat(3), lambda: os.fstat(4)):\n try: f(); "
       "os._exit(9)\n except OSError: print('no')\n"},
      {"keeps",
       "import math, os\nprint(hasattr(math, 'seen'), os.environ.get('SEEN'))\nmath.seen = os.environ['SEEN'] = "
       "'1'\n"}};
  for (const auto& [name, code] : scripts) here.write("class/" + name + ".py", code);
  Words command{"p",         "class", "--checker", "show.py", "--checker-convention", "kattis", "--all-tests",
                "--rejudge", "-v",    "-j",        "1"};
  const Graded warm = grade(here, command);
  command.emplace_back("--no-shortcuts");
  const Graded cold = grade(here, command);
  EXPECT_THAT(cold.err, Not(HasSubstr(kForked)));
  for (const auto& [name, code] : scripts) {
    const GradedSubmission& ours = warm[name + ".py"];
    const bool crashes = name == "raises" || name == "exits" || name == "signalled";
    EXPECT_EQ(ours.verdict, crashes ? "RTE" : "WA") << name << ": " << ours.message;
    for (std::size_t test = 0; test < 3; ++test)
      EXPECT_EQ(ours.tests.at(test).message, cold[name + ".py"].tests.at(test).message) << name;
  }
}

TEST_F(Warm, GivesEachRunRandomNumbersOfItsOwn) {
  const Graded graded = grade(here, {"p", here.write("a.py", "import random\nprint(random.getrandbits(99))\n"),
                                     "--all-tests", "--rejudge", "-j", "1"});
  EXPECT_NE(graded["a.py"].tests.at(0).message, graded["a.py"].tests.at(1).message);
}

TEST_F(Warm, LeavesARunNearTheMemoryLimitToAColdStart) {
  const std::string source = here.write("a.py", "held = b'x' * (40 << 20)\nprint('?')\n");
  const long peak = grade(here, {"p", source, "--no-shortcuts"})[source].tests.at(0).memory_kib / 1024;
  EXPECT_EQ(grade(here, {"p", source, "--memory-limit", std::to_string(peak - 1), "--no-explain"})[source].verdict,
            "MLE");
  EXPECT_EQ(grade(here, {"p", source, "--memory-limit", std::to_string(peak + 2)})[source].verdict, "AC");
  for (const long limit : {peak - 1, peak + 2}) {
    const Finished stressed = here.gavel({"stress", source, "--reference", here.write("b.py", "print('?')"), "--spec",
                                          "n: 1..9", "--count", "2", "--memory-limit", std::to_string(limit)});
    EXPECT_EQ(stressed.code, limit < peak ? 1 : 0) << stressed;
  }
}

TEST_F(Warm, StartsColdAnInterpreterThatWouldNotWait) {
  here.write(
      "table.yaml",
      "sh: {name: Shell, extensions: [.sh], program: sh, run: ['{program}', '{folder}/{entry}'], starts_warm: true}\n");
  const Graded graded =
      grade(here, {"p", here.write("a.sh", "echo '?'\n"), "--languages", "table.yaml", "-v", "--rejudge"});
  EXPECT_EQ(graded["a.sh"].verdict, "AC");
  EXPECT_THAT(graded.err, Not(HasSubstr(kForked)));
}

}  // namespace
}  // namespace gavel::testing
