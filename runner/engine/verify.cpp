#include "runner/engine/verify.hpp"

#include <algorithm>

#include "runner/author/plan/build.hpp"
#include "runner/base/error.hpp"
#include "runner/engine/prepare.hpp"
#include "runner/formats/plan.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

void verify_plan(const Runtime& runtime, const Problem& problem, Findings& findings) {
  if (has_data_folder(problem) &&
      std::ranges::none_of(problem.task.tests, [](const TestCase& test) { return test.name.starts_with("secret/"); })) {
    findings.faults.emplace_back("it has no secret tests");
  }
  if (problem.authoring.plan && !problem.authoring.plan->fault.empty())
    findings.warnings.push_back(problem.authoring.plan->fault);
  const auto report = [&](std::vector<std::string> names, const std::string& what) {
    constexpr std::size_t kMostNamed = 20;
    const std::size_t count = names.size();
    names.resize(std::min(count, kMostNamed));
    if (count > 0)
      findings.faults.push_back(what + "; run gavel build: " + join(names, ", ") + (count > kMostNamed ? ", …" : ""));
  };
  try {
    const DataChanges changes = find_stale_data(runtime, problem);
    report(changes.remade, "stale tests, which the generator and the reference now make otherwise");
    report(changes.removed, "stale tests, which the plan no longer lists");
    for (const std::string& name : changes.hand_made)
      findings.notes.push_back(name + ": changed by hand since the plan made it");
  } catch (const InputError& error) {
    findings.faults.emplace_back(error.what());
  }
}

Verification verify_one(const Runtime& runtime, const Problem& problem, bool quick) {
  Verification verification{.time_limit = problem.task.limits.time};
  if (problem.task.tests.empty()) {
    verification.findings.faults.emplace_back("it has no tests");
  } else {
    verify_plan(runtime, problem, verification.findings);
    verify_data(runtime, problem, verification.findings);
    verify_examples(runtime, problem, quick, verification);
    verify_subtasks(problem, verification);
  }
  return verification;
}

}  // namespace

void verify(const VerifyRequest& request, Observer& observer,
            const std::function<void(const Problem&, const Verification&)>& on_verified) {
  const std::vector<Problem> problems = open_problems(request.problems);
  // What is wrong with these is refused before any output.
  for (const Problem& problem : problems) require_sound_descriptions(problem);

  const Engine engine(request.engine, problems, request.problems.files(), observer);
  for (const Problem& opened : problems) {
    // Deriving the time limit afresh is part of the check.
    const Preparation wanted{
        .tests = !opened.task.tests.empty(), .time_limit = false, .data_as_utf8 = true, .cross_check = true};
    const ReadyProblem problem = prepare(engine, opened, wanted);
    on_verified(*problem, verify_one(engine.runtime(), *problem, request.quick));
  }
}

}  // namespace gavel
