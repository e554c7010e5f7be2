// A right program on a machine that is in trouble gets AC or JE, and nothing else is stored.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <csignal>
#include <thread>

#include "runner/base/text.hpp"
#include "runner/sandbox/cgroup_home.hpp"
#include "runner/sandbox/kernel_files.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

class Trouble : public ::testing::Test {
 protected:
  void SetUp() override {
    here_.use_own_cache();
    write_sum_problem(here_, "sum", 1);
  }

  void TearDown() override {
    if (!cgroup_.empty()) eventually([&] { return rmdir(cgroup_.c_str()) == 0; });
  }

  // A right solution that does this first.
  std::string write_solution(const std::string& statements) const {
    return here_.write("a.c",
                       "#include <stdlib.h>\n#include <string.h>\n#include <sys/mman.h>\n#include <time.h>\n"
                       "#include <unistd.h>\n" +
                           replace_all(kSumInC, "long a, b;", statements + " long a, b;"));
  }

  // They print the sum into sum.out, after 3 MB of blanks. The first looks for no error.
  void write_file_solutions() const {
    here_.write("a.c", replace_all(kSumInC, "long a, b;",
                                   R"(freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);
                                      printf("%3000000s", ""); long a, b;)"));
    here_.write("b.py",
                "print(' ' * 3000000, sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'))");
  }

  // Grades through the wrapper, and then without it.
  void expect_je_then_ac(const Words& wrapper, const Words& arguments, const std::string& cause) {
    here_.wrapper = wrapper;
    const Graded troubled = grade(here_, arguments);
    EXPECT_EQ(troubled.code, 3) << troubled;
    ASSERT_FALSE(troubled.submissions.empty()) << troubled;
    for (const GradedSubmission& one : troubled.submissions) {
      EXPECT_EQ(one.verdict, "JE") << one.path << ": " << one.message;
      EXPECT_THAT(one.message, HasSubstr(cause));
    }
    here_.wrapper = {};
    const Graded later = grade(here_, arguments);
    for (const GradedSubmission& one : later.submissions) EXPECT_EQ(one.verdict, "AC") << one.message;
    EXPECT_EQ(later.code, 0) << later;
  }

  // A wrapper that runs the script, with the command as "$@", where it may mount. Empty if this machine cannot.
  Words with_mounts(const std::string& script) const {
    const Words wrapper{"unshare", geteuid() == 0 ? "-m" : "-Urm", "sh", "-c", script, "sh"};
    const Words probe{wrapper[0], wrapper[1], "mount", "-t", "tmpfs", "tmpfs", ".tmp"};
    return here_.start_program(probe).wait().code == 0 ? wrapper : Words();
  }

  // A wrapper that runs gavel in a new version 1 cgroup beneath the test's own. Empty if this machine cannot.
  Words in_cgroup(const char* controller, const char* setting, const std::string& value) {
    const CgroupLocation own = locate_own_cgroup(controller);
    const fs::path folder = own.folder / ("gavel-test-" + std::to_string(getpid()));
    if (own.version != 1 || mkdir(folder.c_str(), 0755) != 0) return {};
    cgroup_ = folder;
    if (!write_kernel_file(folder / setting, value)) return {};
    return {"sh", "-c", R"(echo 0 > "$0/cgroup.procs" && exec "$@")", folder};
  }

  static pid_t parent_of(pid_t pid) {
    return static_cast<pid_t>(number_after(read_kernel_file("/proc/" + std::to_string(pid) + "/status"), "\nPPid:"));
  }

  static CgroupLocation cgroup_of(pid_t pid) {
    return locate_cgroup("memory", read_kernel_file("/proc/" + std::to_string(pid) + "/cgroup"),
                         read_kernel_file("/proc/self/mountinfo"));
  }

  Playground here_;
  fs::path cgroup_;
};

constexpr const char* kThirtyThreads = R"(import threading
barrier = threading.Barrier(31, timeout=1)
for _ in range(30): threading.Thread(target=barrier.wait, daemon=True).start()
barrier.wait()
print(sum(map(int, input().split())))
)";

TEST_F(Trouble, AFullDisk) {
  const Words wrapper = with_mounts(R"(mount -t tmpfs -o size=2m tmpfs "$TMPDIR" && exec "$@")");
  if (wrapper.empty()) GTEST_SKIP() << "not on this machine: the right to mount";
  write_file_solutions();
  // It leaves the disk empty again, and then gives a wrong answer.
  here_.write("c.py", R"(import os
try:
    with open('notes', 'w') as notes: notes.write(' ' * 3000000)
    print(11, file=open('sum.out', 'w'))
except OSError:
    os.remove('notes')
)");
  expect_je_then_ac(wrapper, {"sum", "a.c", "b.py", "c.py", "--file-io", "--jobs", "1"}, "the disk is full");
}

TEST_F(Trouble, ALowFileSizeLimit) {
  write_file_solutions();
  expect_je_then_ac({"prlimit", "--fsize=2097152"}, {"sum", "a.c", "b.py", "--file-io"},
                    "ulimit -f caps a file at 2 MiB");
  // Too low for the compiler, and then for what gavel keeps of stdout.
  expect_je_then_ac({"prlimit", "--fsize=100000"}, {"sum", write_solution("")}, "ulimit -f");
  expect_je_then_ac({"prlimit", "--fsize=2097152"}, {"sum", write_solution(R"(printf("%3000000s", "");)")},
                    "ulimit -f");
}

TEST_F(Trouble, ALowStackAddressSpaceHeapOrTimeLimit) {
  const std::string touch = " for (int at = 0; at < 150 << 20; at += 4096) table[at] = 1;";
  const Words arguments{"sum", "a.c", "--time-limit", "5"};
  write_solution("volatile char table[150 << 20];" + touch);
  expect_je_then_ac({"prlimit", "--stack=8388608"}, arguments, "ulimit -s caps the stack at 8 MiB");
  write_solution("volatile char* table = malloc(2000u << 20);" + touch);
  expect_je_then_ac({"prlimit", "--as=1073741824"}, arguments, "ulimit -v caps the address space at 1");
  expect_je_then_ac({"prlimit", "--data=1073741824"}, arguments, "ulimit -d caps the heap at 1");
  write_solution("char* volatile table = malloc(150 << 20); if (!table) return 0;");
  expect_je_then_ac({"prlimit", "--data=104857600"}, arguments, "ulimit -d caps the heap at 100 MiB");
  write_solution("while (clock() < 1.2 * CLOCKS_PER_SEC);");
  expect_je_then_ac({"prlimit", "--cpu=1"}, arguments, "ulimit -t caps CPU time at 1 s");
}

TEST_F(Trouble, ALimitThatPlayedNoPartIsOnlyNamed) {
  here_.write("wrong.py", "print(0)\n");
  here_.write("throws.py", "print(1 / 0)\n");
  here_.wrapper = {"prlimit", "--fsize=2097152", "--stack=8388608", "--nofile=256", "--cpu=1000"};
  const Graded graded = grade(here_, {"sum", "wrong.py", "throws.py"});
  EXPECT_EQ(graded["wrong.py"].verdict + " " + graded["throws.py"].verdict, "WA RTE");
  for (const char* flag : {"ulimit -f", "ulimit -s", "ulimit -n", "ulimit -t"})
    EXPECT_THAT(graded.err, HasSubstr(flag));
}

TEST_F(Trouble, AnAmpleMemoryCapIsBlamedForNoOrdinaryMistake) {
  here_.write("syntax.c", "int main(void) { int* memory = malloc(4) }\n");
  here_.write("throws.py", "import heapq\nheapq.heappop([])\n");
  here_.wrapper = {"prlimit", "--as=68719476736"};
  const Graded graded = grade(here_, {"sum", "syntax.c", "throws.py"});
  EXPECT_EQ(graded["syntax.c"].verdict + " " + graded["throws.py"].verdict, "CE RTE");
}

TEST_F(Trouble, AProgramCannotFeignItWithFoldersTooDeepToName) {
  here_.write("a.py", "import os\nfor _ in range(20): os.mkdir('d' * 250); os.chdir('d' * 250)\nopen('f', 'w')\n");
  EXPECT_EQ(grade(here_, {"sum", "a.py", "--file-io"})["a.py"].verdict, "WA");
}

TEST_F(Trouble, ASoftLimitIsRaised) {
  write_file_solutions();
  here_.wrapper = {"prlimit", "--fsize=1000:"};
  const Graded graded = grade(here_, {"sum", "a.c", "--file-io"});
  EXPECT_EQ(graded["a.c"].verdict, "AC");
  EXPECT_EQ(split_lines(graded.err).size(), 1) << graded.err;  // how it read the problem
}

TEST_F(Trouble, ALowProcessLimit) {
  if (geteuid() != 0) GTEST_SKIP() << "not on this machine: root, for a user who runs nothing else";
  here_.write("threads.py", kThirtyThreads);
  here_.write("wrong.py", "print(0)\n");
  here_.environment["PATH"] = "/usr/bin:/bin";
  here_.become_ordinary_user(60000 + getpid() % 4000);
  expect_je_then_ac({"prlimit", "--nproc=24"}, {"sum", "threads.py", "--jobs", "2"},
                    "ulimit -u caps threads and processes at 24");
  for (int most = 1; most <= 12; ++most) {
    here_.wrapper = {"prlimit", "--nproc=" + std::to_string(most)};
    const Finished run = here_.gavel({"grade", "sum", "threads.py", "--jobs", "2", "--rejudge"});
    EXPECT_EQ(run.code, 3) << run;
    EXPECT_THAT(run.err, HasSubstr("ulimit -u"));
  }
  here_.wrapper = {"prlimit", "--nproc=500"};
  EXPECT_EQ(grade(here_, {"sum", "wrong.py"})["wrong.py"].verdict, "WA");
}

TEST_F(Trouble, ACgroupWithFewTasks) {
  const Words wrapper = in_cgroup("pids", "pids.max", "24");
  if (wrapper.empty()) GTEST_SKIP() << "not on this machine: a version 1 cgroup; scripts/try-systemd tries version 2";
  expect_je_then_ac(wrapper, {"sum", here_.write("threads.py", kThirtyThreads), "--jobs", "1"}, "pids.max");
}

TEST_F(Trouble, TooLittleMemory) {
  const Words wrapper = in_cgroup("memory", "memory.limit_in_bytes", "100M");
  if (wrapper.empty()) GTEST_SKIP() << "not on this machine: a version 1 cgroup; scripts/try-systemd tries version 2";
  write_kernel_file(cgroup_ / "memory.swappiness", "0");
  write_solution(
      "volatile char* table = malloc(200 << 20); for (int at = 0; at < 200 << 20; at += 4096) table[at] = 1;");
  here_.write("b.cpp", "#include <bits/stdc++.h>\nstd::regex heavy(\"a\");\n" + std::string(kSumInC));
  expect_je_then_ac(wrapper, {"sum", "a.c", "b.cpp", "--jobs", "1", "--time-limit", "5"}, "ran out of memory");
}

TEST_F(Trouble, APauseOfTheWholeGradingOrOfTheProgram) {
  write_solution("usleep(400000);");
  for (const bool whole : {true, false}) {
    Running gavel = here_.start({"grade", "sum", "a.c", "--json", "-", "--rejudge", "--time-limit", "0.1"});
    std::vector<pid_t> paused{here_.await_submission()};
    ASSERT_NE(paused.front(), 0);
    while (whole && paused.back() != gavel.pid() && paused.back() > 1) paused.push_back(parent_of(paused.back()));
    ASSERT_GT(paused.back(), 1);
    for (const pid_t pid : paused) kill(pid, SIGSTOP);
    std::this_thread::sleep_for(std::chrono::milliseconds(1500));
    // With the helper first, the program is found still running.
    for (auto pid = paused.rbegin(); pid != paused.rend(); ++pid) kill(*pid, SIGCONT);
    const Graded graded = read_graded(gavel.wait());
    EXPECT_EQ(graded["a.c"].verdict, "AC") << graded;
    EXPECT_EQ(graded["a.c"].tests.at(0).timings, 2);
  }
}

TEST_F(Trouble, AKillFromOutside) {
  Running gavel = here_.start({"grade", "sum", write_solution("usleep(400000);"), "--json", "-"});
  const pid_t program = here_.await_submission();
  ASSERT_NE(program, 0);
  kill(program, SIGTERM);
  EXPECT_EQ(read_graded(gavel.wait())["a.c"].verdict, "AC");
}

TEST_F(Trouble, AHelperThatDiesIsStartedAgain) {
  write_solution("usleep(400000);");
  here_.write("b.c", kSumInC);
  for (const Words& layers : {Words{}, Words{"--no-added-layers"}}) {
    Words arguments{"grade", "sum", "a.c", "b.c", "--json", "-", "--jobs", "1", "--rejudge"};
    arguments.insert(arguments.end(), layers.begin(), layers.end());
    Running gavel = here_.start(arguments);
    const pid_t program = here_.await_submission();
    ASSERT_NE(program, 0);
    const pid_t helper = parent_of(program);
    ASSERT_GT(helper, 1);
    kill(helper, SIGKILL);
    const Graded graded = read_graded(gavel.wait());
    EXPECT_EQ(graded["a.c"].verdict + graded["b.c"].verdict, "ACAC") << graded;
    EXPECT_EQ(graded["a.c"].tests.at(0).timings, 2);
  }
}

TEST_F(Trouble, AKillByTheCgroupIsAnMle) {
  write_solution(R"(usleep(500000);
                    const volatile char* zeros = mmap(0, 1L << 37, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
                    for (long at = 0; at < 1L << 37; at += 1 << 21) zeros[at];)");
  Running gavel = here_.start({"grade", "sum", "a.c", "--json", "-", "--memory-limit", "32", "--time-limit", "20"});
  const pid_t program = here_.await_submission();
  ASSERT_NE(program, 0);
  if (!contains(cgroup_of(program).folder.native(), "gavel-helper")) GTEST_SKIP() << "not on this machine: a cgroup";
  // The helper is kept from stopping it first.
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  const pid_t helper = parent_of(program);
  ASSERT_GT(helper, 1);
  kill(helper, SIGSTOP);
  eventually([&] { return !contains(read_kernel_file("/proc/" + std::to_string(program) + "/status"), "VmPTE"); });
  kill(helper, SIGCONT);
  const Graded graded = read_graded(gavel.wait());
  EXPECT_EQ(graded.json_at("/submissions/0/tests/0/timings/0/verdict"), R"("MLE")") << graded;
  EXPECT_EQ(graded["a.c"].verdict, "MLE") << graded;
}

TEST_F(Trouble, ACgroupThatIsTakenAway) {
  write_sum_problem(here_);
  Running gavel = here_.start({"grade", "sum", write_solution("usleep(400000);"), "--json", "-", "--jobs", "1"});
  const pid_t program = here_.await_submission();
  const CgroupLocation cgroup = cgroup_of(program);
  if (cgroup.version != 1 || !contains(cgroup.folder.native(), "gavel-helper")) {
    GTEST_SKIP() << "not on this machine: a version 1 cgroup; scripts/try-systemd tries version 2";
  }
  ASSERT_TRUE(write_kernel_file(cgroup.folder.parent_path() / "tasks", std::to_string(program)));
  ASSERT_EQ(rmdir(cgroup.folder.c_str()), 0);
  const Graded graded = read_graded(gavel.wait());
  EXPECT_EQ(graded["a.c"].verdict, "AC") << graded;
  EXPECT_THAT(graded.err, HasSubstr("going on without it"));
}

// A ramfs stands in for NFS: neither is among the kinds that are known to be local.
TEST_F(Trouble, ACacheOnANetworkDiskLeavesWalModeAndKeepsItsResults) {
  const Words wrapper = with_mounts(
      R"(cp -a cache old && mount -t ramfs ramfs cache && cp -a old/. cache && "$@" && cp cache/gavel/*.sqlite3 new)");
  if (wrapper.empty()) GTEST_SKIP() << "not on this machine: the right to mount";
  if (!is_on_local_disk(here_ / "sum")) GTEST_SKIP() << "not on this machine: a TMPDIR on a local disk";
  constexpr std::size_t kWriteVersion = 18;  // in SQLite's header: 1 with a rollback journal, 2 with WAL
  const Words arguments{"sum", write_solution(""), "--no-added-layers"};
  grade(here_, arguments);
  ASSERT_EQ(here_.read("cache/gavel/results.sqlite3").at(kWriteVersion), 2);
  here_.wrapper = wrapper;
  const Graded graded = grade(here_, arguments);
  EXPECT_TRUE(graded["a.c"].tests.at(0).cached) << graded;
  EXPECT_EQ(here_.read("new").at(kWriteVersion), 1);
}

TEST_F(Trouble, AnAccessTimeCarriesNothingToTheNextTest) {
  write_sum_problem(here_);
  here_.write("a.c", R"(#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
int main(void) {
  struct stat status;
  if (stat("a.c", &status) != 0) return 1;
  printf("%ld.%ld\n", status.st_atim.tv_sec, status.st_atim.tv_nsec);
  usleep(30000);
  fgetc(fopen("a.c", "r"));
})");
  // The second grading restores the build, so no compiler has read the source.
  for (int grading = 0; grading < 2; ++grading) {
    const Graded graded = grade(here_, {"sum", "a.c", "--no-added-layers", "--all-tests", "--rejudge", "--jobs", "1"});
    const auto printed = [&](std::size_t test) { return split(graded["a.c"].tests.at(test).message, '"').at(3); };
    EXPECT_EQ(printed(0), printed(2));
  }
}

}  // namespace
}  // namespace gavel::testing
