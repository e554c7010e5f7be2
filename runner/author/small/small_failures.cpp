#include "runner/author/small/small_failures.hpp"

#include <algorithm>
#include <atomic>

#include "runner/author/small/rejected_program.hpp"
#include "runner/base/log.hpp"
#include "runner/spec/shrink/shrink.hpp"

namespace gavel {
namespace {

// Every rejected program is run on this many of the inputs that were found, to tell who fails alike.
constexpr std::size_t kCommonInputs = 16;

bool is_rejected_run(const SubmissionResult& result) {
  return result.deciding_test && result.verdict != Verdict::AC && result.verdict != Verdict::JE;
}

// A description tells nothing of the rest, and a test's files and arguments are as secret as its input.
bool is_only_input(const TestCase& test) {
  return test.files.empty() && test.arguments.empty() && test.expected_files.empty() && !test.ignores_stdout &&
         test.exit_code == 0;
}

class ClassSearch {
 public:
  ClassSearch(const Runtime& runtime, GradingContext& context, const Problem& problem)
      : runtime_(runtime), context_(context), inputs_(runtime, context, problem) {}

  // Equal programs are searched once.
  void add(SubmissionResult& result) try {
    if (result.verdict == Verdict::AC) return inputs_.add_accepted(context_, result);
    if (!is_rejected_run(result)) return;
    auto program = std::make_unique<GradedProgram>(context_, inputs_.problem().task, result);
    const std::string key = program->key();
    if (by_key_.emplace(key, members_.size()).second)
      members_.push_back({std::make_unique<RejectedProgram>(inputs_, context_, std::move(program))});
    members_[by_key_.at(key)].results.push_back(&result);
  } catch (const JudgeError& error) {
    faults_.push_back(result.submission.path + ": " + error.what());
  }

  // Each round tries what the rounds before it have found. Their sizes are fixed, so the jobs cannot change a result.
  void run() {
    for (std::size_t first = 0, end = 2; first < members_.size(); first = std::exchange(end, 2 * end))
      work_on(first, std::min(end, members_.size()), &RejectedProgram::search, commonest_inputs());
    std::vector<std::string> common = commonest_inputs();
    for (const std::string& input : inputs_.ordinary_inputs(runtime_.sandbox.box())) {
      if (std::ranges::count(common, input) == 0) common.push_back(input);
    }
    work_on(0, members_.size(), &RejectedProgram::conclude, common);
    for (const Member& member : members_) {
      for (SubmissionResult* result : member.results) {
        if (!member.fault.empty()) faults_.push_back(result->submission.path + ": " + member.fault);
        if (!member.program->shown) continue;
        result->small_failure = member.program->shown;
        result->failed_small_inputs = member.program->failed;
      }
    }
    if (faults_.empty()) return;
    log_warning(inputs_.problem().task.name + ": the search for a small failing input did not finish for " +
                plural(faults_.size(), "program") + ", such as " + faults_.front());
  }

 private:
  struct Member {
    std::unique_ptr<RejectedProgram> program;
    std::vector<SubmissionResult*> results;
    std::string fault;
  };

  // The smallest first.
  std::vector<std::string> commonest_inputs() const {
    std::map<std::string, std::size_t> finders;
    for (const Member& member : members_) {
      if (member.program->found) finders[*member.program->found] += member.results.size();
    }
    std::vector<std::string> inputs;
    inputs.reserve(finders.size());
    for (const auto& [input, count] : finders) inputs.push_back(input);
    std::ranges::sort(inputs, spec::is_smaller);
    std::ranges::stable_sort(inputs, std::greater(), [&](const std::string& input) { return finders.at(input); });
    inputs.resize(std::min(inputs.size(), kCommonInputs));
    std::ranges::sort(inputs, spec::is_smaller);
    return inputs;
  }

  void work_on(std::size_t first, std::size_t end, void (RejectedProgram::*step)(Box&, std::span<const std::string>),
               const std::vector<std::string>& common) {
    runtime_.sandbox.for_each(end - first, [&](Box& box, std::size_t index) {
      Member& member = members_[first + index];
      progress_.show(static_cast<double>(steps_++) / static_cast<double>(2 * members_.size()),
                     "looking for small failing inputs  " + inputs_.problem().task.name);
      try {
        if (member.fault.empty()) std::invoke(step, *member.program, box, common);
      } catch (const std::runtime_error& error) {
        member.fault = error.what();
      }
    });
    inputs_.save();
  }

  const Runtime& runtime_;
  GradingContext& context_;
  SmallInputs inputs_;
  std::vector<Member> members_;
  std::map<std::string, std::size_t> by_key_;
  std::vector<std::string> faults_;
  Progress progress_{runtime_.observer};
  std::atomic<std::size_t> steps_ = 0;
};

}  // namespace

bool may_find_small_failures(const Problem& problem, const std::vector<SubmissionResult>& results) {
  return problem.authoring.reference && !problem.authoring.descriptions.empty() && problem.task.is<Batch>() &&
         std::ranges::all_of(problem.task.tests, is_only_input) &&
         std::ranges::any_of(results, [&](const SubmissionResult& result) {
           return result.submission.problem == problem.task.name && is_rejected_run(result);
         });
}

void add_small_failures(const Runtime& runtime, GradingContext& context, const Problem& problem,
                        std::vector<SubmissionResult>& results) try {
  ClassSearch search(runtime, context, problem);
  for (SubmissionResult& result : results) {
    if (result.submission.problem == problem.task.name) search.add(result);
  }
  search.run();
} catch (const std::runtime_error& error) {
  log_warning(problem.task.name + ": no small failing inputs are looked for: " + error.what());
}

}  // namespace gavel
