#include "runner/engine/drafts.hpp"

#include "runner/author/plan/validators.hpp"
#include "runner/base/error.hpp"
#include "runner/engine/pending_tests.hpp"
#include "runner/model/data_text.hpp"
#include "runner/spec/draft/explore.hpp"

namespace gavel {
namespace {

std::vector<std::string> explore_validators(const Runtime& runtime, const Problem& problem) {
  constexpr Bytes kLargestStart = kib(100);
  if (problem.authoring.validators.empty()) return {};
  const Progress progress(runtime.observer);
  progress.show("asking the validators what they allow");
  const ProblemExecutor executor = runtime.executor(problem);
  const auto is_valid = [&](const std::string& input) {
    bool accepts = false;
    executor.box.screen([&] {
      accepts = !validate(executor, stand_in_test(problem), input);
      return true;
    });
    return accepts;
  };
  // Such validators know nothing of the bounds.
  if (is_valid("?\n")) return {};
  std::vector<std::string> inputs;
  for (const TestCase& test : problem.task.tests) {
    if (fs::file_size(test.input) <= kLargestStart.count) inputs.push_back(read_file(test.input, kLargestStart));
  }
  return spec::explore(std::move(inputs), is_valid);
}

}  // namespace

Drafts drafts_for(const Runtime& runtime, Problem& problem, const UserInput* given, const std::string& encoding) {
  make_pending_tests(runtime, problem);
  Problem as_read = problem;
  if (!encoding.empty()) convert_legacy_data(as_read, encoding);
  return draft_description(as_read.task,
                           given != nullptr ? std::vector{given->text} : explore_validators(runtime, as_read));
}

Drafts generate_from_draft(const Runtime& runtime, Problem& problem, const UserInput* given,
                           const std::string& encoding, const OnDraft& on_draft) {
  Drafts drafts = drafts_for(runtime, problem, given, encoding);
  if (!drafts.seen && given != nullptr) return drafts;
  if (!drafts.seen)
    throw InputError(problem.info.origin.string() + ": has no generator; describe the input with --spec");
  const bool is_explored = given == nullptr && !problem.authoring.validators.empty();
  on_draft(problem.task.tests.empty() ? "this input"
           : is_explored              ? "the tests and the validators"
                                      : "the tests",
           drafts.seen->source);
  generate_from(problem, drafts.seen);
  return drafts;
}

}  // namespace gavel
