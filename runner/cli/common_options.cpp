#include "runner/cli/common_options.hpp"

#include <algorithm>

#include "runner/base/log.hpp"
#include "runner/problem/catalog.hpp"
#include "runner/problem/description.hpp"
#include "runner/problem/formats/loaders.hpp"
#include "runner/problem/formats/settings.hpp"

namespace gavel::cli {
namespace {

constexpr std::size_t kMostNotes = 10;

void show_notes(const Problem& problem) {
  const std::size_t shown = is_verbose() ? problem.notes.size() : std::min(problem.notes.size(), kMostNotes);
  for (std::size_t i = 0; i < shown; ++i) log_warning(problem.notes[i]);
  if (shown < problem.notes.size()) log_warning(plural(problem.notes.size() - shown, "more note") + ": see --verbose");
}

std::map<std::string, LimitChange> read_limit_changes(const Invocation& invocation, const std::string& option) {
  std::map<std::string, LimitChange> changes;
  for (const std::string& item : split_words(replace_all(invocation.text(option), ",", " "))) {
    const std::vector<std::string> parts = split(item, '=');
    const std::optional<LimitChange> change = parts.size() == 2 ? parse_limit_change(parts[1]) : std::nullopt;
    if (!change)
      throw InputError("--" + option + " takes LANGUAGE=FACTORx or LANGUAGE=NUMBER, such as python3=3x, not '" + item +
                       "'");
    changes[parts[0]] = *change;
  }
  return changes;
}

// A program, or else a program and its arguments. The program's name may have spaces too.
void read_generator(const std::string& typed, Overrides& overrides) {
  overrides.generator = typed;
  std::error_code ignored;
  if (fs::exists(typed, ignored)) return;
  std::size_t end = typed.rfind(' ');
  while (end != typed.npos && end > 0 && !fs::exists(typed.substr(0, end), ignored)) end = typed.rfind(' ', end - 1);
  if (end == typed.npos || end == 0) end = std::min(typed.find(' '), typed.size());
  overrides.generator = typed.substr(0, end);
  overrides.generator_arguments = split_words(typed.substr(end));
  if (!contains(typed.substr(end), "{seed}")) overrides.generator_arguments.emplace_back("{seed}");
}

}  // namespace

Options engine_options() {
  return {{"languages", "FILE", "a language table that changes or extends the usual one"},
          {"no-shortcuts", "", "use no precompiled header, compile server or forked Python"},
          {"no-sandbox", "", "enforce the limits, but confine nothing: only for programs that you trust"},
          {"no-added-layers", "", "use neither namespaces nor a cgroup"},
          {"landlock-abi", "N", "use no more of Landlock than this version has, as on an older kernel"}};
}

Options jobs_option() { return {{"jobs,j", "N", "programs to run at a time (default: the usable cores)"}}; }

Options spec_option() {
  return {{"spec", "FILE", "a description of the input, or its text with ';' between lines (default: the problem's)"}};
}

Options subtask_option() { return {{"subtask", "NAME", "keep inputs within this subtask of the description"}}; }

Options sanitize_option() {
  return {{"sanitize", "", "reject C and C++ with undefined behaviour, even where the output is right"}};
}

Options explain_options() {
  return {{"explain", "", "look for the cause and the line of each failure"},
          {"no-explain", "", "do not look for them"}};
}

std::optional<bool> read_explain(const Invocation& invocation) {
  if (invocation.has("explain") && invocation.has("no-explain"))
    throw InputError("give --explain or --no-explain, not both");
  return invocation.has("explain") || invocation.has("no-explain") ? std::optional(invocation.has("explain"))
                                                                   : std::nullopt;
}

Options limit_options() {
  return {
      {"time-limit", "SECONDS", "CPU time for each test (default: the problem's)"},
      {"memory-limit", "MIB", "peak memory (default: the problem's)"},
      {"output-limit", "MIB", "stdout, with stderr if it counts (default: the problem's, else 8 or twice the answer)"},
      {"language-time", "LIST", "other time limits by language, as factors or seconds: python3=3x,java=2"},
      {"language-memory", "LIST", "the same for memory, as factors or MiB"},
      {"ignore-stderr", "", "do not count stderr towards the output limit"},
      {"std", "NAME", "compile C++ or C as c++17, gnu++14, c11 and so on (default: the newest that takes the source)"}};
}

Options comparison_options() {
  return {{"format", "NAME", "read the problem in this format (default: by its files)", loader_names()},
          {"compare", "FLAGS",
           "for the comparison or the checker, such as tokens, lines, exact, numbers or \"float_tolerance 1e-6\""},
          {"pattern", "REGEX", "compare only what this matches, or what its groups do"},
          {"checker", "PROGRAM",
           "judge outputs with this source file, folder or executable; or testlib's wcmp, rcmp6 and so on; or none"},
          {"interactor", "PROGRAM", "let programs talk to this one, which judges them; or none"},
          {"checker-convention", "NAME",
           "testlib, kattis, cms, lemon, hustoj, qduoj or dmoj (default: found by trying the checker out)",
           convention_names()}};
}

Overrides read_overrides(const Invocation& invocation) {
  constexpr std::uint64_t kMostMib = 1 << 20;
  Overrides overrides{.checker = invocation.text("checker"),
                      .interactor = invocation.text("interactor"),
                      .reference = invocation.text("reference"),
                      .validator = invocation.text("validator"),
                      .subtask = invocation.text("subtask"),
                      .destination = invocation.text("out"),
                      .only_test = invocation.text("test"),
                      .file_io = invocation.has("file-io"),
                      .input_file = invocation.text("input-file"),
                      .output_file = invocation.text("output-file"),
                      .allow_stdio = invocation.has("files-or-stdio"),
                      .per_test_score = invocation.has("per-test-score"),
                      .sanitize = invocation.has("sanitize"),
                      .encoding = invocation.text("encoding")};
  // The first of several operands is the problem.
  overrides.solutions.assign(invocation.operands.begin() + (invocation.operands.size() > 1 ? 1 : 0),
                             invocation.operands.end());
  read_generator(invocation.text("generator"), overrides);
  if (invocation.has("spec")) overrides.description = description_from(invocation.text("spec"));
  overrides.time_by_language = read_limit_changes(invocation, "language-time");
  overrides.memory_by_language = read_limit_changes(invocation, "language-memory");
  overrides.pattern = invocation.text("pattern");
  overrides.build_command = invocation.text("build");
  overrides.ignore_stderr = invocation.has("ignore-stderr");
  if (invocation.has("std")) overrides.standard = checked_standard(invocation.text("std"), "--std");
  if (const auto value = invocation.number("time-limit", 0.001, 86400)) overrides.time_limit = Seconds(*value);
  if (const auto value = invocation.whole("memory-limit", 1, kMostMib)) overrides.memory_limit = mib(*value);
  if (const auto value = invocation.whole("output-limit", 1, kMostMib)) overrides.output_limit = mib(*value);
  if (invocation.has("compare")) overrides.compare = split_words(invocation.text("compare"));
  if (const std::string name = invocation.text("checker-convention"); !name.empty()) {
    overrides.checker_convention = parse_convention(name);
    if (!overrides.checker_convention)
      throw InputError("--checker-convention takes " + join(convention_names(), ", ") + ", not '" + name + "'");
  }
  return overrides;
}

Problem open_problem(const std::string& typed, const std::string& format) {
  Problem problem = find_problem(typed, format);
  show_notes(problem);
  return problem;
}

std::vector<Problem> open_problems(const std::string& typed, const std::string& format) {
  std::vector<Problem> problems = find_problems(typed, format);
  for (const Problem& problem : problems) show_notes(problem);
  return problems;
}

std::size_t job_count(const Invocation& invocation) {
  return invocation.whole("jobs", 1, 256).value_or(usable_cores());
}

EngineOptions read_engine_options(const Invocation& invocation, std::size_t jobs) {
  SandboxOptions sandbox{.boxes = jobs,
                         .confine = !invocation.has("no-sandbox"),
                         .added_layers = !invocation.has("no-added-layers"),
                         .shortcuts = !invocation.has("no-shortcuts"),
                         .hidden = {invocation.operands.begin(), invocation.operands.end()}};
  if (const auto abi = invocation.whole("landlock-abi", 0, 1000)) sandbox.landlock_abi = static_cast<int>(*abi);
  return {sandbox, invocation.text("languages")};
}

}  // namespace gavel::cli
