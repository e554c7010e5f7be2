// Grading on a cluster whose parts are killed, frozen and damaged.

#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <future>
#include <thread>

#include "runner/base/hash.hpp"
#include "runner/base/text.hpp"
#include "runner/judge/cluster/layout.hpp"
#include "runner/judge/cluster/test_cluster.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

class ClusterFaults : public ClusterTest {
 protected:
  std::unique_ptr<Running> start_class(int count, int milliseconds, const Words& more = {}) {
    write_class("class", count, milliseconds);
    Words arguments{"sum", "class", "--time-limit", "5", "--cluster-timeout", "2"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return start_grading(arguments);
  }

  // Every submission is there once, accepted, with each of its tests once.
  static Graded expect_whole(Running& grading, std::size_t count) {
    Graded graded = read_graded(grading.wait());
    EXPECT_EQ(graded.code, 0) << graded;
    EXPECT_EQ(verdicts(graded), join(Words(count, "AC"), " "));
    for (const GradedSubmission& submission : graded.submissions) EXPECT_EQ(submission.tests.size(), 3);
    return graded;
  }
};

TEST_F(ClusterFaults, AKilledWorkersJobGoesToOneThatJoinsLater) {
  start_server();
  const Machine& first = add_worker("first");
  const auto grading = start_class(3, 500);
  ASSERT_TRUE(first.logs("judging class/2.c"));
  first.signal(SIGKILL);
  const Machine& second = add_worker("second");
  const Graded graded = expect_whole(*grading, 3);
  EXPECT_EQ(graded["1.c"].worker + " " + graded["2.c"].worker, "first second");
  EXPECT_EQ(second.times_logged("judging "), 2);
}

TEST_F(ClusterFaults, AQueueThatHandsOutNothingIsMadeAnew) {
  start_server();
  const Machine& machine = add_worker("a");
  const auto link = connect();
  const auto grading = start_class(2, 500, {"--cluster-timeout", "1"});
  ASSERT_TRUE(machine.logs("judging "));
  // The other job is taken, and held by one who will never judge it.
  const auto taken =
      cluster::Taker(*link, cluster::kJobs).take(cluster::list_consumers(*link, cluster::kJobs).at(0).name);
  ASSERT_TRUE(taken);
  ASSERT_TRUE(eventually([&] {
    cluster::keep_working_on(*link, taken->reply);
    return contains(grading->err(), "making its queue anew");
  }));
  expect_whole(*grading, 2);
}

TEST_F(ClusterFaults, AGradingGivesUpOnAServerThatNeverHandsOutAJob) {
  here.write("server.conf", R"(jetstream {}
no_auth_user: all
authorization { users: [{user: all, password: x, permissions: {publish: {deny: "$JS.API.CONSUMER.MSG.NEXT.>"}}}] }
)");
  start_server({"-c", "server.conf"});
  add_worker("a");
  const Graded graded = read_graded(start_class(1, 0, {"--cluster-timeout", "1"})->wait());
  EXPECT_EQ(graded.code, 3) << graded;
  EXPECT_THAT(graded["1.c"].message, HasSubstr("hands out no job, though a worker is free"));
}

TEST_F(ClusterFaults, QueuesCanBeListedWhileOneIsBeingRemoved) {
  start_server();
  const auto link = connect();
  cluster::provide(*link, cluster::kJobs, std::nullopt);
  const auto add = [](const cluster::Link& through, const std::string& name) {
    cluster::store(through, "gavel.jobs." + name + ".job", "job");
    cluster::add_consumer(through, cluster::kJobs, {name, "queue", Seconds(5)}, "gavel.jobs." + name + ".>",
                          Seconds(60));
  };
  add(*link, "staying");
  auto changes = std::async(std::launch::async, [&, other = connect()] {
    for (int round = 0; round < 150; ++round) {
      add(*other, "passing");
      cluster::remove_consumer(*other, cluster::kJobs, "passing");
    }
  });
  while (changes.wait_for(Seconds(0)) != std::future_status::ready) {
    EXPECT_EQ(std::ranges::count(cluster::list_consumers(*link, cluster::kJobs), "staying", &cluster::Consumer::name),
              1);
  }
  changes.get();
}

TEST_F(ClusterFaults, AGradingWaitsForItsFirstWorker) {
  start_server();
  const auto grading = start_class(1, 0);
  ASSERT_TRUE(eventually([&] { return contains(grading->err(), "no worker is connected"); }));
  add_worker("late");
  expect_whole(*grading, 1);
}

TEST_F(ClusterFaults, AFrozenWorkersLateResultIsNotCountedAgain) {
  start_server();
  const Machine& frozen = add_worker("frozen");
  const auto grading = start_class(2, 700);
  ASSERT_TRUE(frozen.logs("judging class/1.c"));
  frozen.signal(SIGSTOP);
  kill(grading->pid(), SIGSTOP);
  const Machine& other = add_worker("other");
  ASSERT_TRUE(other.logs("class/1.c: AC"));
  frozen.signal(SIGCONT);
  ASSERT_TRUE(frozen.logs("class/1.c: AC"));
  kill(grading->pid(), SIGCONT);
  expect_whole(*grading, 2);
}

TEST_F(ClusterFaults, AStoppedWorkerHandsItsJobBackAtOnceAndNoTryIsCounted) {
  start_server();
  Machine* machine = &add_worker("0");
  const auto grading = start_class(1, 1500, {"--cluster-timeout", "3600"});
  for (const char* name : {"1", "2", "3", "4"}) {
    ASSERT_TRUE(machine->logs("judging "));
    machine->signal(SIGTERM);
    EXPECT_EQ(machine->worker->wait().code, 128 + SIGTERM);
    machine = &add_worker(name);
  }
  EXPECT_EQ(expect_whole(*grading, 1)["1.c"].worker, "4");
}

TEST_F(ClusterFaults, ALongJobIsNotRedeliveredWhileItsWorkerLives) {
  start_server();
  const Machine& a = add_worker("a");
  const Machine& b = add_worker("b");
  expect_whole(*start_class(1, 5000), 1);
  EXPECT_EQ(a.times_logged("judging ") + b.times_logged("judging "), 1);
}

TEST_F(ClusterFaults, AJobThatKeepsKillingWorkersIsAJudgeErrorAndTakesNoOtherWithIt) {
  start_server();
  Machine& machine = add_machine();
  start_worker(machine, "a", {"--jobs", "2"});
  const auto grading = start_class(2, 1000, {"--cluster-timeout", "1"});
  for (int death = 1; death <= 3; ++death) {
    ASSERT_TRUE(machine.logs("judging class/1.c"));
    ASSERT_TRUE(death == 3 || machine.logs("judging class/2.c"));
    start_worker(machine, "a", {"--jobs", "2"});  // which kills the one before
  }
  const Graded graded = read_graded(grading->wait());
  EXPECT_EQ(graded.code, 3);
  EXPECT_EQ(verdicts(graded), "JE AC") << graded;
  EXPECT_EQ(graded["1.c"].message, "3 workers in turn died or fell silent while judging it");
  EXPECT_EQ(graded["1.c"].score, std::nullopt);
}

TEST_F(ClusterFaults, AServerThatIsKilledAndRestartedLosesNothing) {
  start_server();
  const Machine& machine = add_worker("a");
  const auto grading = start_class(4, 300);
  ASSERT_TRUE(machine.logs("judging class/2.c"));
  kill_server();
  ASSERT_TRUE(machine.logs("class/2.c: AC"));
  ASSERT_TRUE(eventually([&] { return contains(grading->err(), "waiting up to"); }));
  start_server();
  expect_whole(*grading, 4);
  EXPECT_EQ(machine.times_logged("judging "), 4);
}

TEST_F(ClusterFaults, AServerThatStallsDoesNotMakeLivingWorkersLookDead) {
  start_server();
  const Machine& a = add_worker("a");
  const auto grading = start_class(1, 9000, {"--cluster-timeout", "1"});
  ASSERT_TRUE(a.logs("judging "));
  const Machine& b = add_worker("b");
  for (int stall = 0; stall < 3; ++stall) {
    for (const int signal : {SIGSTOP, SIGCONT}) {
      signal_server(signal);
      std::this_thread::sleep_for(std::chrono::milliseconds(1300));
    }
  }
  EXPECT_EQ(expect_whole(*grading, 1)["1.c"].worker, "a");
  EXPECT_EQ(b.times_logged("judging "), 0);
}

TEST_F(ClusterFaults, AWorkerThatCannotWriteLeavesTheGradingToAnother) {
  here.write("sum/1.ans", "11" + std::string(mib(3).count, '\n'));
  start_server();
  const Machine& cramped = add_worker("cramped");
  const rlimit little{mib(1).count, mib(1).count};
  ASSERT_EQ(prlimit(cramped.worker->pid(), RLIMIT_FSIZE, &little, nullptr), 0);
  const auto grading = start_class(4, 0);
  ASSERT_TRUE(
      eventually([&] { return contains(grading->err(), "no worker can go on with this grading (on cramped"); }));
  add_worker("roomy");
  expect_whole(*grading, 4);
  EXPECT_EQ(cramped.times_logged("judging "), 1);
}

TEST_F(ClusterFaults, AFullServerEndsTheGradingWithItsReasonAndAReport) {
  // The jobs fit, but not all of the compiler's messages.
  here.write("small.conf", "jetstream: {max_file_store: 60KB}\n");
  for (const char* name : {"1", "2", "3", "4", "5", "6"}) {
    here.write(std::string("class/") + name + ".c", "#pragma GCC error \"" + std::string(9000, 'x') + "\"\n");
  }
  start_server({"-js", "-c", "small.conf"});
  add_worker("a");
  const Graded graded = grade_on_cluster({"sum", "class", "--cluster-wait", "1"});
  EXPECT_EQ(graded.code, 3);
  EXPECT_EQ(graded["1.c"].verdict + " " + graded["6.c"].verdict, "CE JE") << graded.err;
  EXPECT_THAT(graded["6.c"].message, HasSubstr("resource"));
}

TEST_F(ClusterFaults, AResumedGradingWithNoWorkerAndNoResultLeavesTheOldReport) {
  ASSERT_EQ(here.gavel({"grade", "sum", here.write("a.c", kSumInC), "--csv", "grades.csv"}).code, 0);
  const std::string earlier = here.read("grades.csv");
  start_server();
  Machine& machine = add_worker("a");
  auto grading = start_class(1, 3000);
  ASSERT_TRUE(machine.logs("judging "));
  grading.reset();
  machine.worker.reset();
  const Finished run = start_class(1, 3000, {"--csv", "grades.csv", "--cluster-wait", "1"})->wait();
  EXPECT_THAT(run.err, HasSubstr("error: no worker is connected"));
  EXPECT_EQ(here.read("grades.csv"), earlier);
}

TEST_F(ClusterFaults, AServerThatComesBackEmptyIsFilledAgain) {
  start_server();
  const Machine& machine = add_worker("a");
  const auto grading = start_class(4, 300);
  ASSERT_TRUE(machine.logs("judging class/3.c"));
  kill_server();
  fs::remove_all(here / "server");
  start_server();
  expect_whole(*grading, 4);
  EXPECT_EQ(machine.times_logged("judging class/1.c"), 1);
}

TEST_F(ClusterFaults, AServerThatStaysAwayLeavesAReportAndARunToTakeUp) {
  start_server();
  const Machine& machine = add_worker("a");
  const auto grading = start_class(3, 500, {"--cluster-wait", "1"});
  ASSERT_TRUE(machine.logs("class/2.c: AC"));
  kill_server();
  const Graded cut = read_graded(grading->wait());
  EXPECT_EQ(cut.code, 3);
  EXPECT_EQ(cut["1.c"].verdict + " " + cut["3.c"].verdict, "AC JE") << cut;
  start_server();
  expect_whole(*start_class(3, 500), 3);
  EXPECT_EQ(machine.times_logged("judging "), 3);
}

TEST_F(ClusterFaults, AKilledGradingIsTakenUpWithNothingJudgedTwice) {
  start_server();
  const Machine& machine = add_worker("a");
  auto grading = start_class(5, 300, {"--rejudge"});
  ASSERT_TRUE(machine.logs("judging class/2.c"));
  grading.reset();
  ASSERT_TRUE(machine.logs("judging class/3.c"));
  here.write("class/6.c", kSumInC);
  EXPECT_THAT(expect_whole(*start_class(5, 300, {"--rejudge"}), 6).err, HasSubstr("taking up"));
  EXPECT_EQ(machine.times_logged("judging "), 6);
}

TEST_F(ClusterFaults, AResumedGradingDoesNotTakeResultsOfAChangedProblem) {
  start_server();
  const Machine& machine = add_worker("a");
  auto grading = start_class(3, 300);
  ASSERT_TRUE(machine.logs("judging class/2.c"));
  grading.reset();
  here.write("sum/2.ans", "0\n");
  EXPECT_EQ(verdicts(read_graded(start_class(3, 300)->wait())), "WA WA WA");
}

TEST_F(ClusterFaults, CtrlCWithdrawsItsOwnJobsAndKeepsTheResults) {
  write_class("other", 4, 300);
  start_server();
  const Machine& machine = add_worker("a");
  const auto grading = start_class(5, 300, {"--rejudge"});
  const auto other = start_grading({"sum", "other"});
  ASSERT_TRUE(machine.logs("judging class/2.c"));
  kill(grading->pid(), SIGINT);
  EXPECT_EQ(grading->wait().code, 128 + SIGINT);
  expect_whole(*other, 4);
  EXPECT_TRUE(list_consumers(*connect(), cluster::kJobs).empty());
  EXPECT_EQ(machine.times_logged("judging class/5.c"), 0);
  expect_whole(*start_class(5, 300, {"--rejudge"}), 5);
  EXPECT_EQ(machine.times_logged("judging "), 9);
}

TEST_F(ClusterFaults, JobsThatVanishFromTheServerAreOfferedAgain) {
  start_server();
  const Machine& machine = add_worker("a");
  const auto grading = start_class(3, 500);
  ASSERT_TRUE(machine.logs("judging class/1.c"));
  purge(*connect(), cluster::kJobs, subject_in(cluster::kJobs, {">"}));
  expect_whole(*grading, 3);
}

TEST_F(ClusterFaults, ADamagedFileOnTheServerOrInTheCacheIsNeverUsed) {
  const std::string answer = "11" + std::string(20'000, '\n');
  const std::string damaged = "12" + answer.substr(2);
  here.write("sum/1.ans", answer);
  start_server();
  Machine& first = add_worker("first");
  expect_whole(*start_class(1, 0), 1);
  first.worker.reset();

  store(*connect(), subject_in(cluster::kFiles, {sha256(answer), "0"}), damaged);
  Machine& second = add_machine();
  second.playground.write("cache/gavel/files/" + sha256(answer), damaged);
  start_worker(second, "second");
  expect_whole(*start_class(1, 0), 1);
  EXPECT_EQ(second.times_logged("1.ans: the server's copy is damaged"), 1);
  EXPECT_EQ(second.playground.read("cache/gavel/files/" + sha256(answer)), answer);
}

}  // namespace
}  // namespace gavel::testing
