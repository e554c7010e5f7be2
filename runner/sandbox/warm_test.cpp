// A run that is forked from a started interpreter must be like one that starts cold.

#include <gmock/gmock.h>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kForked = "forked from a started interpreter";

std::size_t count_forks(const Finished& run) {
  return std::ranges::count_if(split_lines(run.err), [](std::string_view line) { return contains(line, kForked); });
}

struct Sample {
  std::string file;
  std::string verdict;
  std::string code;
};

class Warm : public ::testing::Test {
 protected:
  Warm() {
    for (const std::string test : {"1", "2", "3"}) {
      here.write("p/" + test + ".in", test + " é\r\nrest\n");
      here.write("p/" + test + ".ans", "?\n");
    }
  }

  void SetUp() override {
    const Graded tried = grade(here, {"p", here.write("try.py", "pass"), "-v", "--rejudge", "--no-explain"});
    const bool is_cpython = contains(here.start_program({"python3", "-VV"}).wait().out, "[GCC");
    if (!contains(tried.err, kForked) && !is_cpython) GTEST_SKIP() << "python3 is not the usual CPython";
    ASSERT_THAT(tried.err, HasSubstr(kForked));
  }

  bool has_java() const { return here.start_program({"sh", "-c", "command -v javac"}).wait().code == 0; }

  // The checker rejects every output, with a hash of it for the reason. Returns the number of forks.
  std::size_t compare_both_ways(const std::vector<Sample>& samples) {
    here.use_own_cache();
    here.write("show.py",
               "import sys, hashlib\nout = sys.stdin.buffer.read()  \nid(out)  # keeps it cold\n"
               "open(sys.argv[3] + 'judgemessage.txt', 'w').write(hashlib.md5(out).hexdigest())\nsys.exit(43)\n");
    Words command{"p",  "--checker", "show.py", "--checker-convention", "kattis", "--all-tests", "--no-explain",
                  "-v", "-j",        "1"};
    for (const Sample& sample : samples) command.push_back(here.write(sample.file, sample.code));
    const Graded warm = grade(here, command);
    command.emplace_back("--no-shortcuts");
    const Graded cold = grade(here, command);
    EXPECT_EQ(count_forks(cold), 0);
    for (const Sample& sample : samples) {
      const GradedSubmission& ours = warm[sample.file];
      EXPECT_EQ(ours.verdict, sample.verdict) << sample.file << ": " << ours.message;
      EXPECT_EQ(ours.message, cold[sample.file].message) << sample.file;
      for (std::size_t test = 0; test < ours.tests.size(); ++test)
        EXPECT_EQ(ours.tests[test].message, cold[sample.file].tests.at(test).message) << sample.file;
    }
    return count_forks(warm);
  }

  Playground here;
};

TEST_F(Warm, ShowsAScriptWhatAColdStartWould) {
  for (const std::string test : {"1", "2", "3"}) here.write("p/" + test + ".args", "'a " + test + "' ü");
  const std::vector<Sample> scripts{
      {"sees.py", "WA", R"(import os, random, sys
import gc, resource, signal, threading
print(sys.argv[1:], sys.orig_argv[4:] if sys.version_info >= (3, 10) else 0, sys.flags, sorted(os.environ), sorted(globals()))
print(sys.path[0] == os.path.dirname(__file__) == os.getcwd(), len(sys.path), sorted(sys.modules), hash("a"), gc.isenabled())
print(os.open(os.devnull, 0), os.open(os.devnull, 0), os.getpgrp() == os.getpid(), sys._getframe().f_back)
print([signal.getsignal(number) for number in range(1, 32)], signal.pthread_sigmask(0, []), threading.active_count())
print([resource.getrlimit(kind) for kind in range(10)], threading.get_native_id() == os.getpid())
print([(s.encoding, s.errors, s.line_buffering, s.seekable(), s.isatty()) for s in (sys.stdin, sys.stdout, sys.stderr)])
print(repr(input()), sys.stdin.buffer.tell(), repr(sys.stdin.read()))
)"},
      {"depth.py", "WA", "def f(n):\n try: return f(n + 1)\n except RecursionError: return n\nprint(f(0))\n"},
      {"deep.py", "WA",
       "import sys\nsys.setrecursionlimit(10**6)\nf = lambda n: n and sum(map(f, [n - 1])) + 1\nprint(f(50000))\n"},
      {"ends.py", "WA",
       R"(import atexit, os, threading, time
atexit.register(print, 'last')
threading.Thread(target=lambda: (time.sleep(0.05), print('late'))).start()
print('held')
os.write(1, b'first')
)"},
      {"unclosed.py", "WA", "out = open(1, 'w')\nout.write('held')\n"},
      {"wrapped.py", "WA", "import io, sys\nout = io.TextIOWrapper(sys.stdout.buffer)\nout.write('held')\n"},
      {"suspended.py", "WA", "def f():\n try: yield\n finally: print('closed')\ng = f()\nnext(g)\n"},
      {"aged.py", "WA", "out = open(1, 'w')\nout.write('held')\nrows = [[] for _ in range(30000)]\n"},
      {"finalised.py", "WA", "a = type('A', (), {'__d' + 'el__': lambda self: print('gone')})()\n"},
      {"closed.py", "WA", "import sys\nprint('held')\nsys.stdout.close()\n"},
      {"unflushed.py", "WA", "import os\nprint('lost')\nos._exit(0)\n"},
      {"raises.py", "RTE", "def f():\n  return 1 // 0\nf()\n"},
      {"exits.py", "RTE", "raise SystemExit(7)\n"},
      {"signalled.py", "RTE", "import os\nos.abort()\n"},
      {"confined.py", "WA",
       R"(import os, socket
def refuses(act, kind=OSError):
  try: act()
  except kind: return
  os._exit(9)
for act in (os.fork, socket.socket, os.setpgrp, lambda: open('x', 'w'), lambda: os.listdir('..')): refuses(act)
for number in (3, 4, 100): refuses(lambda: os.fstat(number))
for other in range(max(os.getpid() - 9, 1), os.getpid()): refuses(lambda: os.kill(other, 0), PermissionError)
)"},
      {"keeps.py", "WA",
       "import math, os\nprint(hasattr(math, 'seen'), os.environ.get('SEEN'))\nmath.seen = os.environ['SEEN'] = "
       "'1'\n"}};
  // After its first signal, one starts cold.
  EXPECT_EQ(compare_both_ways(scripts), 3 * scripts.size() - 2);
}

Sample java(const std::string& name, const std::string& verdict, const std::string& body) {
  return {name + ".java", verdict,
          "import java.io.*; import java.util.*;\nclass " + name +
              " {\nstatic int runs;\n"
              "static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }\n"
              "static void say(Object text) { System.out.println(text); }\n"
              "public static void main(String[] words) throws Exception {\n" +
              body + "\n} }\n"};
}

TEST_F(Warm, ShowsAJavaProgramWhatAColdStartWould) {
  if (!has_java()) GTEST_SKIP() << "Java is not installed";
  const std::vector<Sample> programs{
      java("Sees", "WA", R"(say(new TreeMap<>(System.getenv())); say(words.length); say(++runs);
say(new Object().hashCode()); say(Runtime.getRuntime().maxMemory()); say(Thread.currentThread());
say(System.in.available()); say(Arrays.toString(System.in.readAllBytes()));
say(Arrays.toString(new Throwable().getStackTrace())); say(Thread.getAllStackTraces().size());)"),
      java("Scans", "WA", "Scanner in = new Scanner(System.in); say(in.nextInt()); say(in.next());"),
      java("Orders", "WA", R"(Set<int[]> all = new HashSet<>(); int first = new Scanner(System.in).nextInt();
for (int n = 0; n < 9; ++n) all.add(new int[] {first + n});
for (int[] one : all) say(one[0]);)"),
      java("Ends", "WA", R"(Runtime.getRuntime().addShutdownHook(new Thread(() -> say("last")));
Thread first = Thread.currentThread();
new Thread(() -> { try { first.join(); } catch (InterruptedException error) {} say("late"); }).start();
new PrintWriter(System.out).print("lost"); say("first");)"),
      java("Deep", "WA", "say(depth(300000));"),
      java("Collects", "WA", R"(long sum = 0; for (int n = 0; n < 400; ++n) sum += new long[100000].length;
var gone = new java.lang.ref.WeakReference<>(new Object()); System.gc(); say(sum + " " + gone.get());)"),
      java("Confined", "WA",
           R"(try { new ProcessBuilder("/bin/true").start(); System.exit(9); } catch (IOException error) {}
try { new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress()); System.exit(9); } catch (IOException error) {}
try { new FileWriter("x"); System.exit(9); } catch (IOException error) {}
say(new File("..").list() == null);)"),
      java("Throws", "RTE", "String nothing = null; say(nothing.length());"),
      java("Exits", "RTE", "System.exit(7);"),
      java("Fills", "MLE", "say(new long[1 << 28].length);"),
      java("Refused", "CE", "int number = \"\";")};
  // Each is compiled by a fork, and all but the last are run by three.
  EXPECT_EQ(compare_both_ways(programs), 4 * programs.size() - 3);
}

// Each program prints its own class file.
TEST_F(Warm, CompilesJavaToTheSameBytesAndKeepsSourcesApart) {
  if (!has_java()) GTEST_SKIP() << "Java is not installed";
  std::vector<Sample> programs;
  for (const std::string name : {"A", "B", "C"}) {
    programs.push_back(java(name, "WA",
                            replace_all(R"(Runnable unused = () -> say(runs + "!");
say(Arrays.toString(new FileInputStream("?.class").readAllBytes()));
say(new TreeSet<>(Arrays.asList(new File(".").list())));)",
                                        "?", name)));
  }
  programs.push_back(java("Borrows", "CE", "C.say(1);"));
  programs.push_back(java("Practice", "CE", "say(GavelPractice.MOST);"));
  EXPECT_EQ(compare_both_ways(programs), 5 + 3 * 3);
}

TEST_F(Warm, GivesEachJavaRunRandomNumbersOfItsOwn) {
  if (!has_java()) GTEST_SKIP() << "Java is not installed";
  for (const std::string source :
       {"new Random()", "java.util.concurrent.ThreadLocalRandom.current()", "new SplittableRandom()"}) {
    const Sample sample = java("A", "WA", "new Scanner(System.in).nextInt(); say(" + source + ".nextLong());");
    const Graded graded =
        grade(here, {"p", here.write(sample.file, sample.code), "--all-tests", "--no-explain", "-v", "-j", "1"});
    EXPECT_EQ(count_forks(graded), 3);
    EXPECT_NE(graded["A.java"].tests.at(0).message, graded["A.java"].tests.at(1).message) << source;
  }
}

TEST_F(Warm, GivesEachRunRandomNumbersOfItsOwn) {
  const Graded graded = grade(here, {"p", here.write("a.py", "import random\nprint(random.getrandbits(99))\n"),
                                     "--all-tests", "--no-explain", "-v", "-j", "1"});
  EXPECT_EQ(count_forks(graded), 3);
  EXPECT_NE(graded["a.py"].tests.at(0).message, graded["a.py"].tests.at(1).message);
}

TEST_F(Warm, LeavesARunNearTheMemoryLimitToAColdStart) {
  const std::string source = here.write("a.py", "held = b'x' * (40 << 20)\nprint('?')\n");
  const long peak = grade(here, {"p", source, "--no-shortcuts"})[source].tests.at(0).memory_kib / 1024;
  EXPECT_EQ(grade(here, {"p", source, "--memory-limit", std::to_string(peak - 1), "--no-explain"})[source].verdict,
            "MLE");
  const GradedSubmission fitting = grade(here, {"p", source, "--memory-limit", std::to_string(peak + 2)})[source];
  EXPECT_EQ(fitting.verdict, "AC");
  EXPECT_EQ(fitting.tests.at(0).timings, 1);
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
