#include "runner/judge/grading/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <list>

#include "runner/base/log.hpp"

namespace gavel {
namespace {

// Finds the toolchains before any thread exists, and lets the builder see how much work is coming.
std::vector<HeadStart> announce(Builder& builder, const WorkItem& item) {
  try {
    const SolutionSource solution = solution_source(item.problem.task, item.submission, builder.languages());
    if (solution.refusal.empty()) return builder.expect(solution.source);
  } catch (const std::runtime_error& error) {
    log_debug(error.what());  // it will fail again in its turn, and get a JE
  }
  return {};
}

// A box stays with one submission, from its build to its last test, so no test is run that an earlier failure makes
// needless. Only when no submission is left to start does it join in on another's tests.
class Schedule {
 public:
  Schedule(GradingContext& context, const std::vector<WorkItem>& items, Observer& observer)
      : results(items.size()), context_(context), items_(items), progress_(observer) {
    for (std::size_t index = 0; index < items.size(); ++index)
      waiting_.emplace_back(index, announce(context.tools.builder(), items[index]));
  }

  void work(Box& box) {
    std::unique_lock lock(mutex_);
    try {
      while (!stopped_ && finished_ < items_.size()) {
        if (!waiting_.empty()) {
          start_submission(box, lock);
        } else if (const auto open = std::ranges::find_if(active_, &Active::open); open != active_.end()) {
          run_tests(box, lock, open);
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
  }

  std::vector<SubmissionResult> results;

 private:
  struct Active {
    Active(std::size_t place, GradingContext& context, const Problem& problem, const Submission& submission)
        : index(place), job(context, problem.task, submission) {}

    std::size_t index;
    GradingJob job;
    bool open = false;  // it has tests to hand out
    int boxes = 0;
    std::size_t tests_done = 0;
  };
  using Lock = std::unique_lock<std::mutex>;

  // While one box makes a head start, the others take the submissions that have no use for it.
  std::size_t take_next() {
    HeadStarts& head_starts = context_.tools.builder().head_starts();
    auto next = std::ranges::find_if(waiting_, [&](const auto& one) { return !head_starts.is_making(one.second); });
    if (next == waiting_.end()) next = waiting_.begin();
    const std::size_t index = next->first;
    waiting_.erase(next);
    return index;
  }

  void start_submission(Box& box, Lock& lock) {
    const std::size_t index = take_next();
    const auto& [problem, submission] = items_[index];
    const auto active = active_.emplace(active_.end(), index, context_, problem, submission);
    show_progress(submission);
    lock.unlock();
    active->job.build(box);
    lock.lock();
    active->open = true;
    changed_.notify_all();
    run_tests(box, lock, active);
  }

  void run_tests(Box& box, Lock& lock, std::list<Active>::iterator active) {
    ++active->boxes;
    for (std::optional<std::size_t> test; !stopped_ && (test = active->job.next_test());) {
      lock.unlock();
      TestResult result = active->job.run(box, *test);
      lock.lock();
      active->job.record(*test, std::move(result));
      ++active->tests_done;
      show_progress(items_[active->index].submission);
    }
    active->open = false;
    if (--active->boxes > 0 || stopped_) return;

    lock.unlock();
    results[active->index] = active->job.conclude(box);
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
      done += static_cast<double>(active.tests_done) / static_cast<double>(active.job.test_count() + 1);
    }
    progress_.show(done / static_cast<double>(items_.size()),
                   fmt::format("{}/{}  {}: {}", finished_, items_.size(), latest.contestant, latest.problem));
  }

  GradingContext& context_;
  const std::vector<WorkItem>& items_;
  Progress progress_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Active> active_;
  PictureBudget pictures_;
  std::list<std::pair<std::size_t, std::vector<HeadStart>>> waiting_;
  std::size_t finished_ = 0;
  bool stopped_ = false;
};

}  // namespace

std::vector<SubmissionResult> grade_all(const Runtime& runtime, GradingContext& context,
                                        const std::vector<WorkItem>& items) {
  Schedule schedule(context, items, runtime.observer);
  runtime.sandbox.on_each_box([&](Box& box) { schedule.work(box); });
  return std::move(schedule.results);
}

}  // namespace gavel
