#include "runner/cli/engine.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/execute/checker.hpp"
#include "runner/execute/pending.hpp"
#include "runner/problem/catalog.hpp"
#include "runner/problem/comparison.hpp"
#include "runner/problem/formats/package_files.hpp"
#include "runner/problem/windows_text.hpp"
#include "runner/verify/time_limit.hpp"

namespace gavel::cli {
namespace {

constexpr std::size_t kMostNotes = 10;

SandboxOptions options_for(const Invocation& invocation, std::span<const Problem> problems, std::size_t boxes,
                           std::vector<fs::path> hidden) {
  SandboxOptions options{.boxes = boxes, .hidden = std::move(hidden)};
  options.hidden.insert(options.hidden.end(), invocation.operands.begin(), invocation.operands.end());
  for (const Problem& problem : problems) {
    if (problem.interactor) options.group_size = 2;
    options.hidden.push_back(problem.folder);
    for (const ProgramSpec& checker : problem.checkers) options.hidden.push_back(checker.path);
  }
  return options;
}

void choose_checker(Problem& problem, const Invocation& invocation) {
  if (invocation.has("checker")) {
    const fs::path path = invocation.text("checker");
    if (!is_folder(path)) open_file(path);
    if (problem.interactor && problem.interactor->convention == Convention::kattis) {
      throw InputError("--checker does not apply to " + problem.name + ", whose interactor gives the verdict");
    }
    problem.checkers = {loose_program(path, Convention::either)};
    problem.workshop.checker_needs_answer = true;
    problem.workshop.checker_bad_input_exit.reset();
  }
  if (!invocation.has("checker-convention")) return;
  const std::optional<Convention> convention = parse_convention(invocation.text("checker-convention"));
  if (!convention)
    throw InputError("--checker-convention takes testlib or kattis, not '" + invocation.text("checker-convention") +
                     "'");
  if (problem.checkers.empty()) throw InputError("--checker-convention needs --checker PROGRAM");
  for (ProgramSpec& checker : problem.checkers) checker.convention = *convention;
}

// Without one of these no submission could be judged.
void require_runnable_programs(const Problem& problem, const Languages& languages) {
  std::vector<ProgramSpec> programs = problem.checkers;
  if (problem.interactor) programs.push_back(*problem.interactor);
  if (problem.grader) programs.push_back(*problem.grader);
  for (const ProgramSpec& program : programs) {
    if (is_runnable(problem, program, languages)) continue;
    throw InputError(program.path.string() + ": this program's language is not supported; --languages can add one");
  }
}

void show_notes(const Problem& problem) {
  const std::size_t shown = is_verbose() ? problem.notes.size() : std::min(problem.notes.size(), kMostNotes);
  for (std::size_t i = 0; i < shown; ++i) log_warning(problem.notes[i]);
  if (shown < problem.notes.size()) log_warning(plural(problem.notes.size() - shown, "more note") + ": see --verbose");
}

}  // namespace

Options engine_options() {
  return {{"languages", "FILE", "a language table that changes or extends the usual one"},
          {"no-sandbox", "", "enforce the limits, but confine nothing: only for programs that you trust"},
          {"no-added-layers", "", "use neither namespaces nor a cgroup"},
          {"landlock-abi", "N", "use no more of Landlock than this version has, as on an older kernel"}};
}

Options jobs_option() { return {{"jobs,j", "N", "programs to run at a time (default: the usable cores)"}}; }

Options limit_options() {
  return {{"time-limit", "SECONDS", "CPU time for each test (default: the problem's)"},
          {"memory-limit", "MIB", "peak memory (default: the problem's)"},
          {"output-limit", "MIB", "stdout and stderr together (default: the problem's, else 8 or twice the answer)"}};
}

Options comparison_options() {
  return {{"compare", "FLAGS", "for the comparison or the checker, such as \"float_tolerance 1e-6\" or case_sensitive"},
          {"checker", "PROGRAM", "judge outputs with this source file, folder or executable"},
          {"checker-convention",
           "NAME",
           "testlib or kattis (default: found by trying the checker out)",
           {"testlib", "kattis"}}};
}

void adjust_problem(Problem& problem, const Invocation& invocation) {
  constexpr std::uint64_t kMostMib = 1 << 20;
  if (const auto value = invocation.number("time-limit", 0.001, 86400)) problem.limits.time = Seconds(*value);
  if (const auto value = invocation.whole("memory-limit", 1, kMostMib)) problem.limits.memory = mib(*value);
  if (const auto value = invocation.whole("output-limit", 1, kMostMib)) problem.limits.output = mib(*value);
  choose_checker(problem, invocation);
  if (invocation.has("compare")) {
    set_checker_arguments(problem, split_words(invocation.text("compare")));
    if (problem.checkers.empty() && !problem.interactor) parse_comparison(problem.checker_arguments);
  }
}

Problem open_problem(const std::string& typed, const Invocation& invocation) {
  Problem problem = find_problem(typed);
  // The commands that take one problem bring their own inputs, so tests that are yet to be made are left out.
  if (!std::exchange(problem.pending, {}).empty()) {
    std::erase_if(problem.tests, [](const TestCase& test) { return !is_file(test.input) || !is_file(test.answer); });
    make_pass_fail(problem);
  }
  adjust_problem(problem, invocation);
  show_notes(problem);
  return problem;
}

std::vector<Problem> open_problems(const std::string& typed, const Invocation& invocation) {
  std::vector<Problem> problems = find_problems(typed);
  for (Problem& problem : problems) {
    adjust_problem(problem, invocation);
    show_notes(problem);
  }
  return problems;
}

SandboxOptions sandbox_options(const Invocation& invocation, SandboxOptions options) {
  options.confine = !invocation.has("no-sandbox");
  options.added_layers = !invocation.has("no-added-layers");
  if (const auto abi = invocation.whole("landlock-abi", 0, 1000)) options.landlock_abi = static_cast<int>(*abi);
  return options;
}

std::size_t job_count(const Invocation& invocation) {
  return invocation.whole("jobs", 1, 256).value_or(usable_cores());
}

Engine::Engine(const Invocation& invocation, std::span<const Problem> problems, std::size_t boxes,
               std::vector<fs::path> hidden)
    : Engine(invocation, options_for(invocation, problems, boxes, std::move(hidden))) {}

Engine::Engine(const Invocation& invocation, SandboxOptions options)
    : builder(Languages::standard(invocation.text("languages")), cache_folder()),
      sandbox(sandbox_options(invocation, std::move(options))) {
  if (invocation.has("no-sandbox")) {
    log_warning("--no-sandbox: programs can read and change your files");
  } else {
    sandbox.require_confinement();
  }
}

void Engine::complete_data(Problem& problem) {
  require_runnable_programs(problem, builder.languages());
  make_pending_tests(sandbox, tools, problem);
  for (ProgramSpec& checker : problem.checkers) {
    if (checker.convention != Convention::either || problem.tests.empty()) continue;
    try {
      checker.convention = convention_of(sandbox.box(), {tools, problem, problem.tests.front()}, checker);
      log_note(checker.path.string() + ": follows the " + std::string(to_text(checker.convention)) + " convention");
    } catch (const JudgeError& error) {
      log_debug(error.what());  // each output that it should have judged gets a JE with this reason
    }
  }
}

void Engine::complete(Problem& problem) {
  complete_data(problem);
  if (!problem.limits.time) settle_time_limit({sandbox, tools}, problem);
}

std::string operand_name(const std::string& operand) { return operand == "-" ? "stdin" : operand; }

Fd open_operand(const std::string& operand, Bytes limit) {
  const std::string too_large = operand_name(operand) + ": larger than the limit of " + to_text(limit);
  if (operand != "-" && (is_file(operand) || is_folder(operand))) {
    Fd file = open_file(operand);
    if (size_of(file.get()) > limit) throw InputError(too_large);
    return file;
  }
  const Fd stream(operand == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                 : open(operand.c_str(), O_RDONLY | O_CLOEXEC));
  if (!stream) throw InputError(operand_name(operand) + ": " + errno_text(errno));
  Fd copy = buffer_file(limit);
  std::string buffer(kib(64).count, '\0');
  for (Bytes total; wait_readable(stream.get());) {
    const std::size_t count = read_some(stream.get(), buffer.data(), buffer.size());
    if (count == 0) break;
    total = total + Bytes{count};
    if (total > limit) throw InputError(too_large);
    write_all(copy.get(), {buffer.data(), count});
  }
  return copy;
}

std::string read_input_operand(const std::string& operand) {
  const std::string bytes = read_whole(open_operand(operand, kLargestData).get());
  return from_windows_text(bytes).value_or(bytes);
}

}  // namespace gavel::cli
