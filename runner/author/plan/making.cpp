#include "runner/author/plan/making.hpp"

#include <algorithm>
#include <charconv>

#include "runner/author/plan/reference.hpp"
#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/judge/execute/checker.hpp"
#include "runner/judge/execute/foreign_text.hpp"
#include "runner/judge/execute/sources.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/judge/execute/tool_run.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

void add_program(Fingerprint& key, const Task& task, const ProgramSpec& program) {
  const std::vector<SourceFile> files = source_of(task, program).files;
  key.add(program.language).add(program.entry).add(std::to_string(files.size()));
  for (const SourceFile& file : files) key.add(file.name).add(file.content);
}

void add_folder(Fingerprint& key, const fs::path& folder) {
  for (const fs::path& file : folder.empty() ? std::vector<fs::path>() : list_files(folder)) {
    key.add(file.lexically_relative(folder).native()).add(sha256_of(open_file(file).get()));
  }
}

// A file whose checksum is known is found by that, whatever made it.
std::optional<std::string> restore(const ProblemExecutor& executor, const std::string& key,
                                   const Checksum& checksum = {}) {
  const BuildCache& cache = executor.tools.builder().cache();
  const Fd file = checksum.sha256.empty() ? cache.find_made(key) : cache.find_file(checksum.sha256);
  return file ? std::optional(read_whole(file.get())) : std::nullopt;
}

void keep(const ProblemExecutor& executor, const std::string& key, std::string_view content,
          const Checksum& checksum = {}) {
  require_checksum(executor.problem, content, checksum);
  executor.tools.builder().cache().save_made(key, content);
}

// The arguments are SEED [SIZE [PROFILE [SUBTASK]]], as for an exported generator.
std::string from_description(const Problem& problem, const PendingTest& how, const TestCase& test) {
  const Arguments usual{"", "21", "mixed", ""};
  Arguments words = how.arguments;
  words.insert(words.end(), usual.begin() + static_cast<std::ptrdiff_t>(std::min(words.size(), usual.size())),
               usual.end());
  const auto whole = [](std::string_view word, auto& value) {
    const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
    return error == std::errc() && end == word.end();
  };
  std::uint64_t seed = 0;
  int size = 0;
  if (words.size() > usual.size() || !whole(words[0], seed) || !whole(words[1], size) || size < 1 || size > 100 ||
      (words[2] != "mixed" && words[2] != "small")) {
    refuse_to_make(problem, test,
                   "a description takes the arguments SEED [SIZE from 1 to 100 [mixed|small [SUBTASK]]]");
  }
  const std::vector<std::string> own = how.description->subtasks_of(problem, test.name);
  return how.description->generate(seed, size, words[2], words[3].empty() && !own.empty() ? own.front() : words[3]);
}

ToolRun run_generator(const ProblemExecutor& executor, const PendingTest& how, const TestCase& test) {
  for (std::size_t retry = 0;; ++retry) {
    ToolRun run = run_tool(executor, {.role = Role::generator,
                                      .program = how.generator.value(),
                                      .arguments = retry == 0 ? how.arguments : how.retries[retry - 1],
                                      .files = how.generator_files});
    if (run.outcome.exited_with(0)) return run;
    if (retry == how.retries.size() || run.outcome.stopped_by != Limit::none)
      refuse_to_make(executor.problem, test, "its generator " + run.ending());
  }
}

MadeInput take_input(const Problem& problem, const ToolRun& run, const PendingTest& how, const TestCase& test) {
  const auto written = [&](const std::string& name, bool is_required) -> std::optional<std::string> {
    const fs::path file = fs::path(run.command.folder) / name;
    if (is_file(file) && !fs::is_symlink(file)) return read_file(file, kLargestData);
    if (is_required) refuse_to_make(problem, test, "its generator wrote no file " + name);
    return std::nullopt;
  };
  const std::string stem = kWrittenTest;
  std::optional<std::string> input;
  if (!how.file.empty() || how.may_write_test)
    input = written(how.file.empty() ? stem + ".in" : how.file, !how.file.empty());
  return {input.value_or(run.output),
          how.plants_answer || how.may_write_test ? written(stem + ".ans", how.plants_answer) : std::nullopt};
}

// A generator that may write an answer leaves a mark of whether it did.
std::optional<MadeInput> restore_input(const ProblemExecutor& executor, const PendingTest& how) {
  const std::string key = input_key(executor.task, how);
  std::optional<std::string> input = restore(executor, key, how.input_checksum);
  const std::optional<std::string> answer =
      how.plants_answer || how.may_write_test ? restore(executor, key + "-answer") : "";
  if (!input || !answer) return std::nullopt;
  return MadeInput{std::move(*input), answer->empty() ? std::nullopt : std::optional(answer->substr(1))};
}

}  // namespace

CheckResult check_answer(const ProblemExecutor& executor, const TestCase& test, std::string_view input,
                         std::string_view answer) {
  if (!has_checker(executor.task) || !runner_of(executor.task).has_one_output()) return {};
  const OpenTest opened = test_from_text(test, input, answer);
  return right_or_wrong(executor, opened, opened.answer.get());
}

void require_checksum(const Problem& problem, std::string_view content, const Checksum& checksum) {
  if (checksum.sha256.empty() || sha256(content) == checksum.sha256) return;
  throw InputError(replace_all(checksum.source, problem.info.folder.native(), problem.info.origin.native()) +
                   ": the file that was made here has another hash, so it is not the problem's own data");
}

void refuse_to_make(const Problem& problem, const TestCase& test, const std::string& cause) {
  throw InputError(problem.info.origin.string() + ": cannot make the test " + test.name + ": " + cause);
}

std::string input_key(const Task& task, const PendingTest& how) {
  Fingerprint key;
  key.add("input").add(how.arguments).add(how.file).add(std::to_string(how.retries.size()));
  if (how.description) return key.add(how.description->source).finish();
  key.add(how.may_write_test ? "may write" : "").add({task.build.standard, task.build.judge_macro});
  add_program(key, task, how.generator.value());
  add_folder(key, how.generator_files);
  return key.finish();
}

std::string answer_key(const Problem& problem, const PendingTest& how, const TestCase& test,
                       const std::string& input_hash) {
  Fingerprint key;
  key.add("answer")
      .add(input_hash)
      .add(test.arguments)
      .add({problem.task.io.input_file, problem.task.io.output_file, problem.task.build.standard,
            problem.task.build.judge_macro});
  if (problem.task.io.prompts != Prompts::none) key.add(to_text(problem.task.io.prompts));
  if (how.plants_answer || how.may_write_test) key.add(how.makes_input() ? input_key(problem.task, how) : "");
  const std::optional<ProgramSpec>& solution = how.solution ? how.solution : problem.authoring.reference;
  if (how.plants_answer || !solution) return key.finish();
  add_program(key, problem.task, *solution);
  for_each_program(problem.task, [&](Role role, const ProgramSpec& program) {
    if (role == Role::interactor || role == Role::manager) add_program(key, problem.task, program);
  });
  for (const auto& [language, driver] : problem.task.build.drivers) add_folder(key, driver.folder);
  add_folder(key, test.files);
  return key.finish();
}

std::vector<MadeInput> make_inputs(const ProblemExecutor& executor, std::span<const PendingTest> batch,
                                   const TestCase& test) {
  if (batch.front().description) return {batch.size(), {from_description(executor.problem, batch.front(), test)}};
  std::vector<MadeInput> made;
  std::optional<ToolRun> run;
  for (const PendingTest& how : batch) {
    if (std::optional<MadeInput> kept = restore_input(executor, how)) {
      made.push_back(std::move(*kept));
      continue;
    }
    if (!run) run = run_generator(executor, how, test);
    const MadeInput& one = made.emplace_back(take_input(executor.problem, *run, how, test));
    const std::string key = input_key(executor.task, how);
    keep(executor, key, one.input, how.input_checksum);
    if (how.plants_answer || how.may_write_test) keep(executor, key + "-answer", one.answer ? "+" + *one.answer : "");
  }
  return made;
}

std::string make_answer(const ProblemExecutor& executor, const PendingTest& how, const TestCase& test,
                        std::string_view input) {
  // In the formats that have a plan, a problem without one output has empty answers.
  const Problem& problem = executor.problem;
  if (problem.authoring.plan && !runner_of(problem.task).has_one_output()) return "";
  const std::string key = answer_key(problem, how, test, sha256(input));
  if (std::optional<std::string> kept = restore(executor, key, how.answer_checksum)) return std::move(*kept);
  std::optional<Problem> other;
  if (how.solution) other.emplace(problem).authoring.reference = how.solution;
  ReferenceAnswer answer = ask_reference({executor.box, executor.tools, other ? *other : problem}, test, input);
  if (answer.kind != ReferenceAnswer::Kind::answer) {
    refuse_to_make(problem, test,
                   std::string("the main solution ") + (answer.is_refusal() ? "refuses it: " : "") + answer.text);
  }
  require_sure_reading(how.solution ? *how.solution : *problem.authoring.reference, answer.text,
                       executor.tools.builder().languages());
  keep(executor, key, answer.text, how.answer_checksum);
  return std::move(answer.text);
}

}  // namespace gavel
