// Grading on a cluster in which nothing fails.

#include "runner/base/text.hpp"
#include "runner/judge/cluster/layout.hpp"
#include "runner/judge/cluster/test_cluster.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using Cluster = ClusterTest;

// All that does not depend on timing.
Words findings(const Graded& graded) {
  Words lines{graded.json_at("/problems"), graded.json_at("/unmatched"), graded.json_at("/sandbox")};
  for (std::size_t index = 0; index < graded.submissions.size(); ++index) {
    for (const char* key : {"path", "language", "verdict", "score", "message", "compiler_log", "groups"}) {
      lines.push_back(graded.json_at("/submissions/" + std::to_string(index) + "/" + key));
    }
    for (const GradedTest& test : graded.submissions[index].tests)
      lines.push_back(test.name + test.verdict + test.message);
  }
  return lines;
}

std::uint64_t last_place(const cluster::Link& link, const cluster::Stream& stream, const std::string& pattern = ">") {
  std::uint64_t last = 0;
  while (const auto message = find_next(link, stream, subject_in(stream, {pattern}), last + 1))
    last = message->sequence;
  return last;
}

TEST_F(Cluster, GivesTheSameReportsAsOneMachineAndNamesTheWorker) {
  here.write("class/right.c", kSumInC);
  here.write("class/错.c", replace_all(kSumInC, "a + b", "a - b"));
  here.write("class/broken.c", "int main( {");
  here.write("class/crash.c", "int main(void) { return *(volatile int*)0; }");
  here.write("class/noise.c", "#include <stdio.h>\nint main(void) { puts(\"\\xff\\x01\"); }");
  here.write("class/huge.c", std::string(mib(5).count, ' '));
  here.write("class/notes.txt", "not a program");
  start_server();
  add_worker("<lab-1>");
  const Graded local = grade(here, {"sum", "class", "--all-tests", "--csv", "local.csv", "--explain"});
  const Graded remote = grade_on_cluster({"sum", "class", "--all-tests", "--csv", "remote.csv", "--html", "r.html",
                                          "--junit", "r.xml", "--feedback", "f"});
  EXPECT_EQ(verdicts(remote), "CE RTE CE WA AC WA") << remote;
  EXPECT_EQ(findings(remote), findings(local));
  EXPECT_EQ(here.read("remote.csv"), here.read("local.csv"));
  EXPECT_EQ(remote["right.c"].worker, "<lab-1>");
  EXPECT_EQ(remote.json_at("/workers/0/name"), "\"<lab-1>\"");
  EXPECT_EQ(local.json_at("/workers") + local["right.c"].worker, "");
  EXPECT_THAT(here.read("r.xml"), HasSubstr("name=\"worker\" value=\"&lt;lab-1"));
  EXPECT_THAT(here.read("r.html"), HasSubstr("judged on &lt;lab-1&gt;"));
  EXPECT_THAT(here.gavel({"grade", "sum", "class/right.c", "--cluster", url()}).out,
              ::testing::ContainsRegex("\nAC  .*; judged by <lab-1>\n"));
}

TEST_F(Cluster, ShowsASmallFailingInput) {
  here.write("sum/input.spec", "a, b: 50..99\n");
  start_server();
  add_worker("lab");
  const Graded remote = grade_on_cluster({"sum", here.write("ann.c", replace_all(kSumInC, "a + b", "a - b")),
                                          "--solution", here.write("model.c", kSumInC)});
  EXPECT_EQ(remote.json_at("/submissions/0/small_input/answer"), R"("100\n")") << remote;
}

TEST_F(Cluster, GradesASuiteAndADialogue) {
  here.write("all/leap/leap_test.py",
             "import unittest\nfrom leap import leap\nfrom years import CENTURY\nclass T(unittest.TestCase):\n"
             " def test_a(self): self.assertTrue(leap(4))\n def test_b(self): self.assertFalse(leap(CENTURY))\n");
  here.write("all/leap/starter/years.py", "CENTURY = 100\n");
  here.write("all/twice/1.in", "4\n");
  here.write("all/twice/1.ans", "n: 4\n8\n");
  here.write("all/twice/1.rc", "3\n");
  here.write("all/twice/generators/gavel.yaml", "dialogue: transcript\n");
  here.write("class/ann/leap.py", "def leap(year):\n    return year % 4 == 0\n");
  here.write("class/ann/twice.py", "print(2 * int(input('n: ')))\nexit(3)\n");
  start_server();
  add_worker("lab", {"python3"});
  const Graded remote = grade_on_cluster({"all", "class"});
  EXPECT_EQ(verdicts(remote), "WA AC") << remote;
  EXPECT_EQ(findings(remote), findings(grade(here, {"all", "class"})));
}

TEST_F(Cluster, CarriesAWholeHandInAndTriesItsRivals) {
  const std::string folder = "class/ann_1_assignsubmission_file/";
  here.write(folder + "a.c", "int main(void) {}");
  here.write(folder + "b.c", std::string(kSumInC) + R"(void exit(int);
__attribute__((constructor)) void start(void) { if (!fopen("table.txt", "r")) exit(1); })");
  here.write(folder + "table.txt", std::string(mib(3).count, 'x'));
  start_server();
  add_worker("a");
  const Graded remote = grade_on_cluster({"sum", "class"});
  EXPECT_EQ(remote["b.c"].verdict, "AC") << remote;
  EXPECT_EQ(findings(remote), findings(grade(here, {"sum", "class"})));
}

TEST_F(Cluster, CarriesABuiltInWithItsCheckerAndPictures) {
  here.write("wrong.c", "#include <stdio.h>\nint main(void) { puts(\"0\\n0\\nU\"); }");
  start_server();
  add_worker("a");
  const Graded remote = grade_on_cluster({"pusher", "wrong.c", "--html", "r.html"});
  EXPECT_EQ(verdicts(remote), "WA") << remote;
  EXPECT_EQ(findings(remote), findings(grade(here, {"pusher", "wrong.c"})));
  EXPECT_THAT(here.read("r.html"), HasSubstr("data:image/svg+xml;base64,"));
}

TEST_F(Cluster, CarriesInteractorsIncludedFilesConstantsAndGroups) {
  here.write("echo/problem.yaml",
             "problem_format_version: 2025-09\ntype: [scoring, interactive]\nlimits: {time_limit: 2}\n"
             "constants: {step: 7}\n");
  for (const std::string group : {"1", "2"}) {
    here.write("echo/data/secret/g" + group + "/test_group.yaml", "max_score: 50\n");
    here.write("echo/data/secret/g" + group + "/t.in", group + "\n");
    here.write("echo/data/secret/g" + group + "/t.ans", "");
  }
  here.write("echo/include/c/step.h", "#define STEP {{step}}\n");
  here.write("echo/output_validator/ask.py",
             "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\n"
             "sys.exit(42 if int(input()) == n + {{step}} else 43)\n");
  const std::string source =
      "#include <stdio.h>\n#include \"step.h\"\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n + "
      "STEP); }";
  here.write("class/full.c", source);
  here.write("class/half.c", replace_all(source, "n + STEP", "8"));
  start_server();
  add_worker("no-python");
  add_worker("both", {"gcc", "python3"});
  const Graded remote = grade_on_cluster({"echo", "class"});
  EXPECT_EQ(remote["full.c"].score, 100) << remote;
  EXPECT_EQ(remote["half.c"].score, 50);
  EXPECT_EQ(remote["full.c"].worker + remote["half.c"].worker, "bothboth");
  EXPECT_EQ(findings(remote), findings(grade(here, {"echo", "class"})));
}

TEST_F(Cluster, CarriesCmsTasksWithAGraderOrAManagerAndJudgesOutputs) {
  for (const std::string task : {"batch", "talk", "files"}) {
    here.write("all/" + task + "/input/input0.txt", "4\n");
    here.write("all/" + task + "/output/output0.txt", "4\n");
  }
  here.write("all/batch/task.yaml", "name: same\n");
  here.write("all/batch/sol/grader.py",
             "import same\nprint(same.of(int(open('input.txt').read())), file=open('output.txt', 'w'))\n");
  here.write("all/talk/task.yaml", "name: same\nnum_processes: 2\n");
  here.write("all/talk/sol/stub.py",
             "import same, sys\nprint(same.of(int(sys.argv[3])), file=open(sys.argv[2], 'w'))\n");
  here.write("all/talk/check/manager.py",
             "import sys\nprint(int([int(open(name).read()) for name in sys.argv[1::2]] == [0, 1]))\n");
  here.write("all/files/task.yaml", "output_only: true\n");
  for (const std::string task : {"batch", "talk"}) {
    here.write("class/ann/" + task + ".py", "def of(n): return n\n");
    here.write("class/bob/" + task + ".py", "def of(n): return 0\n");
  }
  here.write("class/ann/files/output0.txt", "4\n");
  here.write("class/bob/files/output0.txt", "0\n");
  start_server();
  add_worker("a", {"python3"});
  const Graded remote = grade_on_cluster({"all", "class"});
  EXPECT_EQ(verdicts(remote), "AC AC AC WA WA WA") << remote;
  EXPECT_EQ(remote["ann/batch.py"].worker + remote["ann/talk.py"].worker, "aa");
  EXPECT_EQ(findings(remote), findings(grade(here, {"all", "class"})));

  here.write("all/talk/task.yaml", "num_processes: 3\n");
  EXPECT_THAT(here.gavel({"grade", "all", "class", "--cluster", url()}).err, HasSubstr("talk runs 3 processes"));
}

TEST_F(Cluster, BuildsWithTheMacroOfTheProblemsJudge) {
  here.write("p/task.yaml", "infile: ''\noutfile: ''\n");
  here.write("p/input/input0.txt", "");
  here.write("p/output/output0.txt", "1\n");
  here.write("a.c", "#include <stdio.h>\nint main() { printf(\"%d\", EVAL); }\n");
  start_server();
  add_worker("a");
  EXPECT_EQ(verdicts(grade_on_cluster({"p", "a.c"})), "AC");
}

TEST_F(Cluster, GradesACourseWithMakefilesAndFilesToWrite) {
  start_server();
  add_worker("one", {"gcc", "make"});
  here.write("p/1.args", "out.txt");
  here.write("p/1.expected/out.txt", "7\n");
  for (const std::string who : {"7", "8"}) {
    here.write(
        "class/" + who + "/main.c",
        "#include <stdio.h>\nint n(void);\nint main(int c, char** v) { fprintf(fopen(v[1], \"w\"), \"n: %d\", n()); }");
    here.write("class/" + who + "/n.c", "int n(void) { return N; }");
    here.write("class/" + who + "/Makefile", "p: main.c n.c\n\tgcc -DN=" + who + " -o p $^\n");
  }
  const Graded remote =
      grade_on_cluster({here.write("course.yaml", "submissions: class\nproblems: {p: {points: 4, compare: numbers}}")});
  EXPECT_EQ(verdicts(remote), "AC WA") << remote;
  EXPECT_EQ(remote.json_at("/marks/0/mark"), "4");
}

TEST_F(Cluster, WorkersSanitizeAndFindCauses) {
  here.write("p/1.in", "2\n");
  here.write("p/1.ans", "1\n");
  here.write("a.c",
             "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n);\n"
             "volatile int big = n + 2147483647; puts(\"1\"); }\n");
  start_server();
  add_worker("a");
  EXPECT_EQ(verdicts(grade_on_cluster({"p", "a.c"})), "AC");
  const Graded strict = grade_on_cluster({"p", "a.c", "--sanitize"});
  EXPECT_EQ(strict.json_at("/submissions/0/cause/kind"), "\"overflow\"") << strict;
  EXPECT_EQ(strict.json_at("/submissions/0/cause/line"), "3");
}

TEST_F(Cluster, AFileOf100MegabytesTravelsOnceAndIsCachedOnTheWorker) {
  std::string input = "1 2\n";
  for (int line = 0; input.size() < 100'000'000; ++line) input += std::to_string(line) + std::string(1000, ' ') + "\n";
  here.write("big/1.in", input);
  here.write("big/1.ans", "3\n");
  here.write("a.c", kSumInC);
  start_server();
  add_worker("a");
  EXPECT_EQ(verdicts(grade_on_cluster({"big", "a.c"})), "AC");

  // Pieces are only looked for by a worker that lacks the file, and only sent if the marker is gone.
  const auto link = connect();
  ASSERT_GT(last_place(*link, cluster::kFiles, "*.100"), 0);
  purge(*link, cluster::kFiles, subject_in(cluster::kFiles, {"*.100"}));
  const Graded again = grade_on_cluster({"big", "a.c", "--rejudge"});
  EXPECT_EQ(verdicts(again), "AC") << again;
  EXPECT_FALSE(again["a.c"].tests.at(0).cached);
  EXPECT_EQ(last_place(*link, cluster::kFiles, "*.100"), 0);
}

TEST_F(Cluster, AResultLargerThanAMessageArrivesWhole) {
  here.write("a.c", kSumInC);
  write_sum_problem(here, "deep/" + join(Words(12, std::string(250, 'x')), "/"), 400);
  start_server();
  add_worker("a");
  const Graded graded = grade_on_cluster({"deep", "a.c"});
  ASSERT_EQ(verdicts(graded), "AC") << graded.err;
  EXPECT_EQ(graded["a.c"].tests.size(), 400);
  EXPECT_GT(graded.out.size(), mib(1).count);
}

TEST_F(Cluster, WorkersReuseStoredResultsUnlessToldToRejudge) {
  here.write("a.c", kSumInC);
  start_server();
  add_worker("a");
  EXPECT_FALSE(grade_on_cluster({"sum", "a.c"})["a.c"].tests.at(0).cached);
  EXPECT_TRUE(grade_on_cluster({"sum", "a.c"})["a.c"].tests.at(0).cached);
  EXPECT_FALSE(grade_on_cluster({"sum", "a.c", "--rejudge"})["a.c"].tests.at(0).cached);
  here.write("sum/1.ans", "12\n");
  EXPECT_EQ(verdicts(grade_on_cluster({"sum", "a.c"})), "WA");
}

TEST_F(Cluster, ARejudgeOnOneWorkerOutdatesWhatAnotherStored) {
  here.write("a.c", kSumInC);
  start_server();
  Machine& first = add_worker("first");
  EXPECT_EQ(verdicts(grade_on_cluster({"sum", "a.c"})), "AC");
  first.worker.reset();
  Machine& second = add_worker("second");
  EXPECT_EQ(verdicts(grade_on_cluster({"sum", "a.c", "--rejudge"})), "AC");
  EXPECT_TRUE(grade_on_cluster({"sum", "a.c"})["a.c"].tests.at(0).cached);
  second.worker.reset();
  start_worker(first, "first");
  EXPECT_FALSE(grade_on_cluster({"sum", "a.c"})["a.c"].tests.at(0).cached);
}

TEST_F(Cluster, AScriptNeedsTheLanguagesThatItUsesAndItsFaultsNameItsFile) {
  here.write("a.c", kSumInC);
  here.write("check/run", "#!/bin/sh\nexec python3 -c 'exit(42 if open(0).read().strip().isdigit() else 43)'\n", true);
  here.write("check/old.rs", "fn main() {}");
  here.write("bad.c", "int main( {");
  start_server();
  add_worker("no-python");
  add_worker("both", {"gcc", "python3"});
  const Graded graded = grade_on_cluster({"sum", "a.c", "--checker", "check", "--checker-convention", "kattis"});
  EXPECT_EQ(verdicts(graded) + " " + graded["a.c"].worker, "AC both") << graded;
  EXPECT_THAT(grade_on_cluster({"sum", "a.c", "--checker", "bad.c"})["a.c"].message,
              HasSubstr("the checker bad.c cannot"));
}

TEST_F(Cluster, AFinishedRunLeavesOnlyFilesAndThoseExpire) {
  here.write("a.c", kSumInC);
  start_server();
  add_worker("a");
  EXPECT_EQ(verdicts(grade_on_cluster({"sum", "a.c"})), "AC");
  const auto link = connect();
  EXPECT_EQ(last_place(*link, cluster::kJobs) + last_place(*link, cluster::kReplies), 0);
  EXPECT_TRUE(list_consumers(*link, cluster::kJobs).empty());
  EXPECT_GT(last_place(*link, cluster::kFiles), 0);
  EXPECT_EQ(provide(*link, cluster::kFiles, {}), std::chrono::hours(24));

  EXPECT_EQ(verdicts(grade_on_cluster({"sum", "a.c", "--cluster-expiry", "2"})), "AC");
  EXPECT_TRUE(eventually([&] { return last_place(*link, cluster::kFiles) == 0; }));
}

TEST_F(Cluster, ASmallGradingDoesNotWaitForALargeOne) {
  write_class("large", 12, 200);
  write_class("small", 1, 0);
  start_server();
  const Machine& machine = add_worker("a");
  const auto large = start_grading({"sum", "large"});
  ASSERT_TRUE(machine.logs("judging large/"));
  EXPECT_EQ(verdicts(grade_on_cluster({"sum", "small"})), "AC");
  EXPECT_EQ(verdicts(read_graded(large->wait())), join(Words(12, "AC"), " "));
  const std::string log = machine.worker->err();
  EXPECT_LT(log.find("small/1.c: AC"), log.find("large/12.c: AC"));
  EXPECT_EQ(machine.times_logged("judging "), 13);
}

TEST_F(Cluster, TheSameCommandTwiceAtOnceGivesTwoWholeGradings) {
  write_class("class", 3, 200);
  start_server();
  add_worker("a");
  add_worker("b");
  const auto first = start_grading({"sum", "class"});
  const Graded second = grade_on_cluster({"sum", "class"});
  for (const Graded& graded : {read_graded(first->wait()), second}) EXPECT_EQ(verdicts(graded), "AC AC AC") << graded;
}

TEST_F(Cluster, ASubmissionGoesToAWorkerWithItsLanguage) {
  here.write("class/a.c", kSumInC);
  here.write("class/b.py", kSumInPython);
  here.write("other.yaml", "python3: {extra_time_s: 5}\n");
  start_server();
  add_worker("c");
  const Graded lacking = grade_on_cluster({"sum", "class", "--cluster-wait", "1"});
  EXPECT_EQ(lacking.code, 3);
  EXPECT_EQ(verdicts(lacking), "AC JE");
  EXPECT_THAT(lacking["b.py"].message, HasSubstr("no worker has a working toolchain for Python"));

  add_worker("python", {"python3"});
  const Graded graded = grade_on_cluster({"sum", "class"});
  EXPECT_EQ(verdicts(graded), "AC AC") << graded;
  EXPECT_EQ(graded["a.c"].worker + " " + graded["b.py"].worker, "c python");
  EXPECT_THAT(grade_on_cluster({"sum", "class", "--languages", "other.yaml", "--cluster-wait", "1"})["b.py"].message,
              HasSubstr("give all the same --languages"));
}

TEST_F(Cluster, ABrokenToolchainLeavesItsJobsToAnotherAndIsWarnedOf) {
  here.write("a.c", kSumInC);
  start_server();
  Machine& broken = add_machine({});
  broken.playground.write("path/gcc", "#!/bin/sh\necho 'gcc 0.1'\nexit 1\n", true);
  start_worker(broken, "broken");
  const auto grading = start_grading({"sum", "a.c"});
  ASSERT_TRUE(broken.logs("leaving C to other workers"));
  add_worker("sound");
  const Graded graded = read_graded(grading->wait());
  EXPECT_EQ(verdicts(graded) + " " + graded["a.c"].worker, "AC sound") << graded;
  EXPECT_THAT(graded.err, HasSubstr("workers differ in their C compiler"));
}

TEST_F(Cluster, SaysWhatIsMissing) {
  here.write("a.c", kSumInC);
  const auto complaint = [&](const Finished& run) { return std::to_string(run.code) + " " + run.err + run.out; };
  start_server({});
  EXPECT_THAT(complaint(grade_on_cluster({"sum", "a.c"})), ::testing::MatchesRegex("3 .*has no JetStream.*-js\n"));
  kill_server();
  const std::string no_server = "3 gavel: error: no NATS server answers at " + url();
  EXPECT_THAT(complaint(grade_on_cluster({"sum", "a.c"})), HasSubstr(no_server));
  EXPECT_THAT(complaint(add_machine().playground.gavel({"worker", "--cluster", url()})), HasSubstr(no_server));
  start_server();
  EXPECT_THAT(complaint(grade_on_cluster({"sum", "a.c", "--cluster-wait", "1"})),
              HasSubstr("3 gavel: error: no worker is connected at " + url()));
  EXPECT_THAT(complaint(here.gavel({"worker"})), HasSubstr("2 gavel: error: a worker needs a server"));
  EXPECT_THAT(complaint(here.gavel({"grade", "sum", "a.c", "--cluster-ca", "x"})), HasSubstr("needs --cluster URL"));
}

}  // namespace
}  // namespace gavel::testing
