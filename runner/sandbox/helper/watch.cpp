#include "runner/sandbox/helper/watch.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <optional>

#include "runner/sandbox/helper/capture.hpp"
#include "runner/sandbox/helper/scratch.hpp"
#include "runner/sandbox/helper/supervisor.hpp"
#include "runner/sandbox/helper/typist.hpp"
#include "runner/sandbox/helper/usage.hpp"
#include "runner/sandbox/protocol.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

constexpr Seconds kPacePeriod{0.25};
constexpr int kSamplesPerDiskCheck = 5;
// Waking the helper for each short write would cost the program CPU time. After a trickle it looks away this long.
constexpr std::chrono::milliseconds kNap{1};
// However long a run waits for a processor, it ends after this many times its wall-clock limit.
constexpr int kLongestStretch = 10;

Seconds to_seconds(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

class Watch {
 public:
  Watch(const Job& job, int signals, Interpreters& interpreters)
      : job_(job),
        signals_(signals),
        interpreters_(interpreters),
        interpreter_(interpreters.for_job(job)),
        capture_(job.piped ? -1 : job.output.get(), job.limits.counts_stderr,
                 job.terminal ? Pipe{duplicate(job.keyboard.get()), duplicate(job.terminal.get())} : Pipe()),
        started_(Clock::now()),
        run_(start()) {
    if (job.terminal) typist_.emplace(job, capture_);
  }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() { kill_and_reap(); }

  Outcome finish() {
    Clock::time_point next_sample = started_ + job_.limits.sample_period;
    while (outcome_.stopped_by == Limit::none && !wait_for_events(next_sample)) {
      skip_pause();
      if (typist_) typist_->look(processes_);
      if (Clock::now() < next_sample || outcome_.stopped_by != Limit::none) continue;
      outcome_.stopped_by = sample();
      next_sample = Clock::now() + job_.limits.sample_period;
    }
    skip_pause();
    outcome_.ended = awake_at_;
    outcome_.wall = outcome_.ended - started_;
    outcome_.tasks_started = tasks_started_since(run_.pid);
    note_full_disk();
    kill_and_reap();
    while (capture_.drain().count > 0 && capture_.total() <= job_.limits.output) {
    }
    outcome_.output = capture_.total();
    outcome_.errors_size = capture_.counted_errors();
    outcome_.errors = capture_.errors();
    outcome_.machine_busy = machine_was_busy();
    if (outcome_.stopped_by == Limit::none) outcome_.stopped_by = limit_passed_at_end();
    if (outcome_.stopped_by == Limit::none && !outcome_.exited_with(0)) note_oom_kill();
    if (interpreter_ != nullptr) interpreter_->charge_start(outcome_);
    if (outcome_.signal == SIGSEGV && static_data_refused(job_.arguments[0], job_.limits.memory)) {
      outcome_.allocation_refused = true;
    }
    return outcome_;
  }

 private:
  Launched start() {
    const std::array streams{(job_.terminal ? job_.terminal : job_.input).get(),
                             job_.piped ? job_.output.get() : capture_.stdout_end(), capture_.stderr_end()};
    if (interpreter_ != nullptr) {
      if (std::optional<Launched> forked = interpreter_->fork_run(job_, streams)) return std::move(*forked);
      interpreter_ = nullptr;
    }
    return launch(job_, streams);
  }

  // The helper wakes every few milliseconds. If it did not, the run has most likely stood still too: that time is not
  // the program's.
  void skip_pause() {
    const Clock::time_point before = std::exchange(awake_at_, Clock::now());
    if (awake_at_ - before < kPause) return;
    started_ += awake_at_ - before;
    outcome_.disturbed = true;
  }

  void note_full_disk() {
    if (!job_.writable.empty() && disk_has_no_room(job_.writable)) outcome_.disk_full = true;
  }

  bool in_cgroup() const { return job_.cgroup != nullptr && !job_.cgroup->is_lost(); }
  std::uint64_t times_at_limit() const { return in_cgroup() ? job_.cgroup->times_at_limit() : 0; }
  std::uint64_t oom_kills() const { return in_cgroup() ? job_.cgroup->oom_kills() : machine_oom_kills(); }

  // A run that ends before its first sample is not worth the readings: it had no time to fill a memory.
  void note_oom_kill() {
    if (samples_ == 0 || oom_kills() == oom_kills_at_start_) return;
    if (times_at_limit() > at_limit_at_start_) {
      // The cgroup may have been full of what earlier runs left. A second run gets an empty one.
      outcome_.disturbed = true;
      outcome_.stopped_by = Limit::memory;
      outcome_.memory = std::max(outcome_.memory, with_page_tables(job_.limits.memory));
    } else {
      outcome_.oom_kill = true;
    }
  }

  // Returns whether the program has ended.
  bool wait_for_events(Clock::time_point deadline) {
    std::array<pollfd, 5> watched{{{signals_, POLLIN, 0},
                                   {protocol::kSocket, POLLIN, 0},
                                   {run_.listener.get(), POLLIN, 0},
                                   {capture_.stdout_source(), POLLIN, 0},
                                   {capture_.stderr_source(), POLLIN, 0}}};
    const auto left = std::max(std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()), 0ms);
    std::chrono::nanoseconds patience = napping_ ? kNap : left;
    if (typist_ && typist_->pause() < patience) patience = typist_->pause();
    const timespec timeout{patience / 1s, (patience % 1s).count()};
    ppoll(watched.data(), napping_ ? 3 : 5, &timeout, nullptr);

    if (watched[0].revents != 0) {
      take_signals(signals_);
      if (has_ended()) return true;
    }
    if (watched[1].revents != 0) {
      if (!protocol::receive<protocol::Request>(protocol::kSocket)) throw Quit{};
      outcome_.stopped_by = Limit::cancelled;
    }
    if ((watched[2].revents & POLLIN) != 0) {
      answer_call(run_.listener.get(), {run_.pid, job_.limits.memory, job_.writable}, outcome_);
    } else if (watched[2].revents != 0) {
      run_.listener.close();
    }
    const Bytes taken = capture_.drain();
    napping_ = taken.count > 0 && taken < kib(32) && !typist_;  // a terminal holds too little for a nap
    if (capture_.total() > job_.limits.output) outcome_.stopped_by = Limit::output;
    return false;
  }

  // The program stays a zombie, so that its group's number cannot be reused before the group is killed.
  bool has_ended() const {
    siginfo_t info{};
    return waitid(P_PID, run_.pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
  }

  // An interactor may close its output so that the program can read to the end. The helper's copy of the pipe must
  // then go too. A process that is exiting has no descriptors at all, and its end is to be noted first.
  void follow_closed_output() const {
    const auto has = [&](const char* descriptor) {
      struct stat status{};
      return lstat(("/proc/" + std::to_string(run_.pid) + "/fd/" + descriptor).c_str(), &status) == 0;
    };
    if (!has("1") && errno == ENOENT && has("2")) dup3(job_.input.get(), job_.output.get(), O_CLOEXEC);
  }

  Limit sample() {
    if (job_.piped && job_.profile == Profile::tool) follow_closed_output();
    const Usage usage = sample_usage(run_.pid, interpreters_.pids());
    processes_ = usage.processes;
    const Seconds wall = awake_at_ - started_;
    // The figure drops when a thread or process ends, and what it had waited still counts.
    waited_ += std::max(usage.waiting - std::exchange(last_waiting_, usage.waiting), Seconds::zero());
    if (samples_++ == 0) {
      idle_at_start_ = machine_idle_time();
      oom_kills_at_start_ = oom_kills();
      at_limit_at_start_ = times_at_limit();
    }
    if (usage.stopped) outcome_.disturbed = true;
    if (usage.blocked) ++blocked_samples_;

    const RunLimits& limits = job_.limits;
    if (usage.tasks > kMostTasks) return Limit::tasks;
    // A child that has not yet executed its program shows its parent's memory again, so ask twice.
    const Bytes in_all = usage.resident + usage.page_tables;
    const bool was_over =
        std::exchange(over_memory_, usage.resident > limits.memory || in_all > with_page_tables(limits.memory));
    if (over_memory_ && (was_over || usage.tasks == 1)) {
      outcome_.memory = usage.resident > limits.memory ? usage.resident : in_all;
      return Limit::memory;
    }
    const Seconds extra = is_flooding(usage.cpu) ? limits.flood_time : Seconds();
    if (usage.cpu > limits.cpu + extra) return Limit::cpu;
    const Seconds wall_limit = limits.wall + (usage.cpu > limits.cpu ? usage.cpu - limits.cpu : Seconds());
    if (wall - waited_ > wall_limit || wall > kLongestStretch * wall_limit) return Limit::wall;
    if (job_.writable.empty() || samples_ % kSamplesPerDiskCheck != 0) return Limit::none;
    note_full_disk();
    return disk_exceeded(unlinked_size(usage.processes, job_.writable)) ? Limit::disk : Limit::none;
  }

  // Whether the output, at its latest pace, would pass its limit within the flood time.
  bool is_flooding(Seconds cpu) {
    if (const Seconds span = cpu - paced_at_; span >= kPacePeriod) {
      const auto printed = static_cast<double>(capture_.total().count);
      const double pace = (printed - static_cast<double>(paced_output_.count)) / span.count();
      const Seconds left = job_.limits.cpu + job_.limits.flood_time - cpu;
      flooding_ = printed + pace * left.count() > static_cast<double>(job_.limits.output.count);
      paced_at_ = cpu;
      paced_output_ = capture_.total();
    }
    return flooding_;
  }

  bool disk_exceeded(Bytes unlinked = {}) const {
    const Bytes limit = job_.limits.disk;
    return !job_.writable.empty() &&
           (unlinked > limit || folder_exceeds(job_.writable, {limit.count - unlinked.count}));
  }

  Limit limit_passed_at_end() const {
    if (outcome_.output > job_.limits.output) return Limit::output;
    return disk_exceeded() ? Limit::disk : Limit::none;
  }

  bool machine_was_busy() const {
    if (outcome_.stopped_by != Limit::wall && outcome_.stopped_by != Limit::cpu) return false;
    return waited_ > outcome_.wall / 10 || blocked_samples_ > samples_ / 10 ||
           machine_idle_time() - idle_at_start_ < outcome_.wall / 2;
  }

  // The helper is a subreaper, so everything that the run started ends up as its child.
  void kill_and_reap() {
    if (run_.pid == 0) return;
    kill(-run_.pid, SIGKILL);
    // Without a filter the program may have left its group, and so may its children, which are then not waited for.
    if (job_.filter == nullptr) kill(run_.pid, SIGKILL);
    reap(run_.pid);
    while (reap(-run_.pid)) {
    }
    run_.pid = 0;
  }

  bool reap(pid_t which) {
    int status = 0;
    rusage usage{};
    const pid_t pid = wait4(which, &status, __WALL, &usage);
    if (pid < 0) return false;
    outcome_.cpu += to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime);
    outcome_.memory = std::max(outcome_.memory, kib(usage.ru_maxrss));
    if (pid == run_.pid && WIFEXITED(status)) outcome_.exit_code = WEXITSTATUS(status);
    if (pid == run_.pid && WIFSIGNALED(status)) outcome_.signal = WTERMSIG(status);
    return true;
  }

  const Job& job_;
  int signals_;
  const Interpreters& interpreters_;
  Interpreter* interpreter_;  // null for a cold start
  Capture capture_;
  Clock::time_point started_;
  Clock::time_point awake_at_ = started_;
  Launched run_;
  std::set<std::string> processes_{std::to_string(run_.pid)};  // at the last sample
  std::optional<Typist> typist_;
  Outcome outcome_;
  bool napping_ = true;  // most runs are over before the first nap is
  bool over_memory_ = false;
  bool flooding_ = false;
  Seconds paced_at_{};
  Bytes paced_output_;
  int samples_ = 0;
  int blocked_samples_ = 0;
  Seconds waited_{};
  Seconds last_waiting_{};
  Seconds idle_at_start_{};
  std::uint64_t oom_kills_at_start_ = 0;
  std::uint64_t at_limit_at_start_ = 0;
};

}  // namespace

Outcome run_job(const Job& job, int signals, Interpreters& interpreters) {
  if (job.cgroup == nullptr) return Watch(job, signals, interpreters).finish();
  job.cgroup->prepare(job.limits.memory, job.writable.empty() ? Bytes{} : job.limits.disk);
  Outcome outcome = Watch(job, signals, interpreters).finish();
  // The kernel frees page tables some time after their process has gone, and a tool's files may stay on a tmpfs.
  const bool left_files = job.profile == Profile::tool && !job.writable.empty() && folder_exceeds(job.writable, mib(1));
  if (outcome.stopped_by == Limit::memory || left_files) job.cgroup->renew();
  return outcome;
}

void take_signals(int signals) {
  std::array<signalfd_siginfo, 4> pending{};
  const ssize_t size = read(signals, pending.data(), sizeof pending);
  for (ssize_t i = 0; i < size / static_cast<ssize_t>(sizeof(signalfd_siginfo)); ++i) {
    if (pending[i].ssi_signo != SIGCHLD) throw Quit{};
  }
}

}  // namespace gavel
