#include "runner/judge/grade.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <list>

#include "runner/base/log.hpp"

namespace gavel {
namespace {

// Finds the toolchains before any thread exists, and lets the builder see how much work is coming.
void announce(Builder& builder, const std::vector<Problem>& problems, const std::vector<Submission>& submissions) {
  for (const Submission& submission : submissions) {
    try {
      const Prepared prepared = prepare_submission(problem_of(submission, problems), submission, builder.languages());
      if (prepared.refusal.empty()) builder.expect(prepared.source);
    } catch (const std::runtime_error&) {
      continue;  // it will fail again in its turn, and get a JE
    }
  }
}

// A worker stays with one submission, from its build to its last test, so no test is run that an earlier failure makes
// needless. Only when no submission is left to start does it join in on another's tests.
class Schedule {
 public:
  Schedule(Court& court, const std::vector<Problem>& problems, const std::vector<Submission>& submissions,
           std::size_t workers)
      : results(submissions.size()), court_(court), problems_(problems), submissions_(submissions), workers_(workers) {}

  void work(Worker& worker) {
    std::unique_lock lock(mutex_);
    try {
      while (!stopped_ && finished_ < submissions_.size() && (!worker.is_broken() || workers_ == 1)) {
        if (started_ < submissions_.size()) {
          start_submission(worker, lock);
        } else if (const auto open = std::ranges::find_if(active_, &Active::open); open != active_.end()) {
          run_tests(worker, lock, open);
        } else {
          changed_.wait(lock);
        }
      }
    } catch (...) {
      if (!lock) lock.lock();
      stopped_ = true;
      changed_.notify_all();
      throw;
    }
    --workers_;
  }

  std::vector<SubmissionResult> results;

 private:
  struct Active {
    Active(std::size_t place, Court& court, const Problem& problem, const Submission& submission)
        : index(place), judging(court, problem, submission) {}

    std::size_t index;
    Judging judging;
    bool open = false;  // it has tests to hand out
    int workers = 0;
    std::size_t tests_done = 0;
  };
  using Lock = std::unique_lock<std::mutex>;

  void start_submission(Worker& worker, Lock& lock) {
    const Submission& submission = submissions_[started_];
    const auto active =
        active_.emplace(active_.end(), started_++, court_, problem_of(submission, problems_), submission);
    show_progress(submission);
    lock.unlock();
    active->judging.build(worker);
    lock.lock();
    active->open = true;
    changed_.notify_all();
    run_tests(worker, lock, active);
  }

  void run_tests(Worker& worker, Lock& lock, std::list<Active>::iterator active) {
    ++active->workers;
    for (std::optional<std::size_t> test; !stopped_ && (test = active->judging.next_test());) {
      lock.unlock();
      TestResult result = active->judging.run(worker, *test);
      lock.lock();
      active->judging.record(*test, std::move(result));
      ++active->tests_done;
      show_progress(submissions_[active->index]);
    }
    active->open = false;
    if (--active->workers > 0 || stopped_) return;

    lock.unlock();
    results[active->index] = active->judging.conclude(worker);
    lock.lock();
    pictures_.admit(results[active->index]);
    std::list<Active> done;
    done.splice(done.end(), active_, active);
    ++finished_;
    changed_.notify_all();
    // Removing its program's folder need not hold up the others.
    lock.unlock();
    done.clear();
    lock.lock();
  }

  void show_progress(const Submission& latest) {
    auto done = static_cast<double>(finished_);
    for (const Active& active : active_) {
      done += static_cast<double>(active.tests_done) / static_cast<double>(active.judging.test_count() + 1);
    }
    status_.show_bar(done / static_cast<double>(submissions_.size()),
                     fmt::format("{}/{}  {}: {}", finished_, submissions_.size(), latest.contestant, latest.problem));
  }

  Court& court_;
  const std::vector<Problem>& problems_;
  const std::vector<Submission>& submissions_;
  StatusLine status_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Active> active_;
  PictureBudget pictures_;
  std::size_t workers_;
  std::size_t started_ = 0;
  std::size_t finished_ = 0;
  bool stopped_ = false;
};

}  // namespace

Results grade(Sandbox& sandbox, Tools& tools, const std::vector<Problem>& problems,
              const std::vector<Submission>& submissions, const GradeOptions& options) {
  announce(tools.builder(), problems, submissions);
  Gate gate;
  Court court{tools, options, gate};
  if (options.store != nullptr) court.keys.emplace(tools.builder(), sandbox);
  Schedule schedule(court, problems, submissions, sandbox.size());
  sandbox.on_each_worker([&](Worker& worker) { schedule.work(worker); });

  return {
      .sandbox = sandbox.names_in_force(), .problems = summarize(problems), .submissions = std::move(schedule.results)};
}

const Problem& problem_of(const Submission& submission, const std::vector<Problem>& problems) {
  return *std::ranges::find(problems, submission.problem, &Problem::name);
}

std::vector<ProblemSummary> summarize(const std::vector<Problem>& problems) {
  std::vector<ProblemSummary> summaries;
  summaries.reserve(problems.size());
  for (const Problem& problem : problems) {
    summaries.push_back({problem.name, problem.title, problem.limits.time.value(), problem.limits.memory,
                         problem.max_score, problem.tests.size()});
  }
  return summaries;
}

}  // namespace gavel
