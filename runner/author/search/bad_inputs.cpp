#include "runner/author/search/bad_inputs.hpp"

#include <algorithm>

#include "runner/author/plan/making.hpp"
#include "runner/base/log.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/judge/execute/foreign_text.hpp"
#include "runner/judge/execute/sanitize.hpp"
#include "runner/judge/execute/sources.hpp"
#include "runner/judge/execute/tool_run.hpp"
#include "runner/model/comparison.hpp"

namespace gavel {
namespace {

bool lacks_a_number(const Task& task, std::string_view answer) {
  if (!uses_default_comparison(task)) return false;
  const Comparison comparison = parse_comparison(task.checking.arguments);
  if (!comparison.absolute_tolerance && !comparison.relative_tolerance) return false;
  // A problem may ask for such a word, and then some test's answer has it.
  const auto is_asked_for = [&](const std::string& word) {
    return std::ranges::any_of(task.tests, [&](const TestCase& test) {
      return is_file(test.answer) && contains(read_start(open_file(test.answer).get(), kib(64)), word);
    });
  };
  const std::vector<std::string> words = split_words(answer);
  return std::ranges::any_of(Arguments{"nan", "-nan", "inf", "-inf"}, [&](const std::string& word) {
    return std::ranges::count(words, word) > 0 && !is_asked_for(word);
  });
}

std::optional<std::string> objection(Box& box, const StressTarget& target, const ProgramSpec& witness,
                                     const Attempt& tried) {
  try {
    const Solution solution{target.runtime.tools.get(box, target.problem.task, Role::reference, witness),
                            Profile::tool};
    const CheckResult result =
        attempt(box, {target.runtime, target.problem, solution, target.times}, tried.input, tried.answer).result;
    if (result.verdict == Verdict::WA || result.verdict == Verdict::RTE) {
      return "the accepted " + witness.path.filename().string() + " fails too: " + result.message +
             (result.verdict == Verdict::WA && uses_default_comparison(target.problem.task)
                  ? "; " + std::string(kCheckerAdvice)
                  : "");
    }
  } catch (const JudgeError& error) {
    log_debug(error.what());  // it may not compile here
  }
  return std::nullopt;
}

}  // namespace

bool ReferenceWatch::misbehaves_on(const ProblemExecutor& executor, const OpenTest& test) try {
  return find_undefined_behaviour(executor, test, variants_).has_value();
} catch (const JudgeError& error) {
  log_debug(error.what());  // the sanitizers may not work here
  return false;
}

bool ReferenceWatch::misbehaves_on(const ProblemExecutor& executor, const std::string& input,
                                   const std::string& answer) {
  constexpr std::size_t kTestsTried = 30;
  if (!misbehaves_on(executor, test_from_text(stand_in_test(executor.problem), input, answer))) return false;
  std::call_once(is_tried_, [&] {
    const std::span<const TestCase> tests = executor.task.tests;
    is_clean_ = std::ranges::none_of(tests.first(std::min(tests.size(), kTestsTried)),
                                     [&](const TestCase& test) { return misbehaves_on(executor, open_test(test)); });
  });
  return is_clean_;
}

std::optional<std::string> doubt_about(Box& box, const StressTarget& target, const Attempt& tried) {
  if (!tried.answer || tried.result.bad_answer || !target.problem.authoring.reference) return std::nullopt;
  if (lacks_a_number(target.problem.task, *tried.answer)) return "the reference prints nan or inf";
  const CheckResult own = check_answer(target.in(box), stand_in_test(target.problem), tried.input, *tried.answer);
  if (own.verdict != Verdict::AC)
    return (own.verdict == Verdict::JE ? "" : "the reference's answer is wrong: ") + own.message;
  if (!tried.failed()) return std::nullopt;
  for (const ProgramSpec& witness : target.witnesses) {
    if (auto doubt = objection(box, target, witness, tried)) return doubt;
  }
  if (target.watch != nullptr && target.watch->misbehaves_on(target.in(box), tried.input, *tried.answer))
    return "the reference has undefined behaviour on it";
  return std::nullopt;
}

void rule_out_misreading(const StressTarget& target, const fs::path& submission, const Attempt& failure) {
  const Languages& languages = target.runtime.languages();
  ForeignText program;
  program.add_code(read_source_files(submission), languages);
  ForeignText test;
  test.add("the input", failure.input);
  const fs::path saved = stand_in_test(target.problem).saved_answer;
  test.add(saved.empty() ? "the answer" : saved,
           saved.empty() ? failure.answer.value_or("") : read_file(saved, kLargestData));
  if (const std::optional<ProgramSpec>& reference = target.problem.authoring.reference;
      reference && reference->binary.empty())
    test.add_code(read_source_files(reference->path), languages);
  if (const auto doubt = possible_misreading(program, test)) throw JudgeError(*doubt + "; save it as UTF-8");
}

std::vector<ProgramSpec> find_witnesses(const Problem& problem, const fs::path& submission,
                                        const Languages& languages) {
  const fs::path folder = problem.info.folder / "submissions/accepted";
  if (!problem.authoring.reference || problem.authoring.reference->path.parent_path() != folder ||
      !problem.task.build.drivers.empty())
    return {};
  Problem notes;
  std::vector<ProgramSpec> witnesses = programs_in(folder, notes);
  std::erase_if(witnesses, [&](const ProgramSpec& program) {
    return program.path == problem.authoring.reference->path || fs::equivalent(program.path, submission) ||
           !is_runnable(problem.task, program, languages);
  });
  // Those in C and C++ start fastest.
  std::ranges::stable_partition(
      witnesses, [](const ProgramSpec& program) { return program.path.extension().string().starts_with(".c"); });
  witnesses.resize(std::min<std::size_t>(witnesses.size(), 2));
  return witnesses;
}

}  // namespace gavel
