// A grading on the cluster, from the first contact to tidying up.

#include <fmt/format.h>

#include <algorithm>

#include "runner/base/interrupt.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/judge/cluster/dispatch.hpp"
#include "runner/judge/cluster/run_id.hpp"

namespace gavel::cluster {
namespace {

// A visualizer is not among them: without its toolchain, only a picture is missing.
Needs needs_of(const Task& task, const Languages& languages) {
  if (group_size_of(task) > kLargestGroup) {
    throw InputError(fmt::format(
        "--cluster: {} runs {} processes of a solution at a time (num_processes), and workers run at most {}",
        task.name, processes_of(task), kLargestGroup - 1));
  }
  Needs needs;
  for_each_program(task, [&](Role role, const ProgramSpec& program) {
    if (!decides_results(role)) return;
    for (const Language* language : languages_needed(task, program, languages)) needs[language->id] = language;
  });
  return needs;
}

// Null if the submission gets its verdict without being built.
const Language* language_to_build(const Task& task, const Submission& submission, const Languages& languages) {
  try {
    const SolutionSource solution = solution_source(task, submission, languages);
    return solution.refusal.empty() ? solution.language : nullptr;
  } catch (const std::runtime_error&) {
    return nullptr;
  }
}

std::vector<std::string> common_layers(const std::vector<WorkerSummary>& workers) {
  std::vector<std::string> layers = workers.front().sandbox;
  for (const WorkerSummary& worker : workers) {
    std::erase_if(layers, [&](const std::string& layer) { return std::ranges::count(worker.sandbox, layer) == 0; });
  }
  return layers;
}

// The server's own expiry does it in the end.
void try_to_tidy(const std::function<void()>& tidy) {
  try {
    tidy();
  } catch (const JudgeError& error) {
    log_debug(std::string("not tidied: ") + error.what());
  }
}

}  // namespace

struct Client::State {
  explicit State(Settings given) : settings(std::move(given)) {}

  void require_worker() {
    const Seconds wait = settings.wait.value_or(kFirstWait);
    const Clock::time_point started = Clock::now();
    for (bool warned = false; worker_list.size() == 0; pause_for(Seconds(0.002))) {
      if (link.is_up()) discovery.update(worker_list);
      const Seconds waited = Clock::now() - started;
      if (worker_list.size() > 0 || waited < Seconds(1)) continue;
      if (waited >= wait) throw NoWorker(worker_list, link);
      if (std::exchange(warned, true)) continue;
      log_warning(worker_list.obstacle() + " at " + link.address() + "; waiting up to " + to_text(wait) + " for one");
    }
  }

  Settings settings;
  Link link{settings.server};
  RunId run{cache_folder(), settings.server.address + "\n" + settings.command};
  RunQueue queue{link, run.text()};
  Discovery discovery{link};
  WorkerList worker_list;
  bool complete = true;  // each of its gradings
};

Client::Client(const Settings& settings) : state_(std::make_unique<State>(settings)) {
  // The workers may have done all of a resumed run, and gone.
  if (!state_->run.is_resumed()) state_->require_worker();
}

Client::~Client() = default;

Results Client::grade(const Runtime& runtime, const std::vector<WorkItem>& items, const GradeOptions& options) {
  State& state = *state_;
  const Languages& languages = runtime.languages();
  std::map<std::string, Needs> problem_needs;

  Results results{.submissions = std::vector<SubmissionResult>(items.size())};
  Dispatch dispatch(state.settings, state.link, state.queue, state.discovery, state.worker_list, options,
                    runtime.observer);
  GradingContext context(runtime.tools, options);
  for (std::size_t index = 0; index < items.size(); ++index) {
    const auto& [problem, submission] = items[index];
    if (!problem_needs.contains(problem.task.name))
      problem_needs[problem.task.name] = needs_of(problem.task, languages);
    SubmissionResult& result = results.submissions[index];
    if (const Language* language = language_to_build(problem.task, submission, languages)) {
      result = {.submission = submission, .language = language->id};
      Needs needs = problem_needs[problem.task.name];
      needs[language->id] = language;
      dispatch.add(problem, needs, result);
    } else {
      result = judge(runtime.sandbox.box(), context, problem.task, submission);
    }
  }

  if (state.run.is_resumed()) log_note("taking up a grading that was cut short");
  state.run.keep();
  try {
    state.complete &= dispatch.run();
  } catch (const Interrupted&) {
    // Ctrl-C should stop the work. The results so far stay, for the same command to take up.
    try_to_tidy([&] { state.queue.withdraw_all(); });
    throw;
  }
  results.workers = dispatch.workers();
  results.sandbox = results.workers.empty() ? runtime.sandbox.names_in_force() : common_layers(results.workers);
  return results;
}

void Client::finish() {
  if (!state_->complete) return log_note("the same command will take up this grading where it stopped");
  state_->run.forget();
  try_to_tidy([&] { state_->queue.remove(); });
}

}  // namespace gavel::cluster
