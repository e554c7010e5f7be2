#include "runner/engine/overrides.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/base/encoding.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/paths.hpp"
#include "runner/execute/task_type.hpp"
#include "runner/problem/comparison.hpp"
#include "runner/problem/description.hpp"
#include "runner/problem/formats/package_files.hpp"
#include "runner/problem/formats/plain.hpp"
#include "runner/problem/formats/testlib_header.hpp"
#include "runner/problem/plain_comparison.hpp"
#include "runner/problem/plan.hpp"
#include "runner/problem/windows_text.hpp"
#include "runner/rules/compare.hpp"
#include "runner/search/generate.hpp"

namespace gavel {
namespace {

bool names_standard_checker(const Overrides& overrides) {
  return is_standard_checker(overrides.checker) && !fs::exists(overrides.checker);
}

std::optional<ProgramSpec> named_judge(const fs::path& path) {
  if (path == kNoProgram) return std::nullopt;
  if (!is_folder(path)) open_file(path);
  return ProgramSpec{.path = path, .convention = Convention::either};
}

void force_convention(Problem& problem, Convention convention) {
  for (ProgramSpec& checker : problem.checkers) {
    checker.convention = convention;
    checker.convention_is_forced = convention != Convention::either;
  }
  if (!problem.checkers.empty()) return;
  if (!problem.interactor) throw InputError("--checker-convention needs --checker PROGRAM");
  if (convention != Convention::kattis && convention != Convention::testlib && convention != Convention::either)
    throw InputError("--checker-convention: an interactor follows kattis or testlib");
  problem.interactor->convention = convention;
}

void override_judges(Problem& problem, const Overrides& overrides) {
  if (!overrides.interactor.empty()) choose_interactor(problem, named_judge(overrides.interactor));
  if (names_standard_checker(overrides)) {
    choose_checker(problem, std::nullopt);
    if (!uses_default_comparison(problem))
      throw InputError("--checker " + overrides.checker.string() + " does not apply to " + problem.name +
                       ", whose interactor or manager judges");
    set_checker_arguments(problem, {overrides.checker});
    problem.forgives_byte_order_mark = true;
  } else if (!overrides.checker.empty()) {
    choose_checker(problem, named_judge(overrides.checker));
  }
  if (overrides.checker_convention) force_convention(problem, *overrides.checker_convention);
}

// An interactor may know the answer from the input alone.
void give_empty_answers(Problem& problem) {
  const fs::path empty = problem.storage.emplace_back(std::make_shared<TempFolder>())->path() / "empty";
  write_file(empty, "");
  for (TestCase& test : problem.tests) {
    if (!is_file(test.answer)) test.answer = empty;
  }
}

void settle_plain_folder(Problem& problem) {
  problem.interactor ? give_empty_answers(problem) : require_answers(problem);
  if (uses_default_comparison(problem)) settle_plain_comparison(problem);
}

void override_comparison(Problem& problem, const Overrides& overrides) {
  if (overrides.compare) {
    set_checker_arguments(problem, *overrides.compare);
    problem.forgives_byte_order_mark = true;
    if (uses_default_comparison(problem)) parse_comparison(problem.checker_arguments);
  }
  if (overrides.pattern.empty()) return;
  if (!uses_default_comparison(problem))
    throw InputError("--pattern does not apply to " + problem.name + ", which has a checker");
  Arguments flags = problem.checker_arguments;
  flags.insert(flags.end(), {"pattern", overrides.pattern});
  parse_comparison(flags);
  set_checker_arguments(problem, flags);
}

ProgramSpec named_program(const fs::path& path, Convention convention = Convention::kattis) {
  if (!is_folder(path)) open_file(path);
  return {.path = path, .binary = is_executable(path) ? path : "", .convention = convention};
}

void override_inputs(Problem& problem, const Overrides& overrides) {
  // A test that is to be the problem's own must pass all that the problem validates with, as well as the user's.
  const bool adds_tests = lies_in(overrides.destination, problem.folder);
  if (!overrides.validator.empty()) {
    if (!adds_tests) problem.validators.clear();
    problem.validators.insert(problem.validators.begin(), named_program(overrides.validator, Convention::either));
  }
  if (overrides.description) {
    // The problem's .ctd files filter in any case.
    std::erase_if(problem.descriptions,
                  [&](const auto& own) { return own->kind == InputDescription::Kind::spec && !adds_tests; });
    problem.descriptions.insert(problem.descriptions.begin(), overrides.description);
    problem.generators.clear();
    add_generator(problem, overrides.description);
  }
  if (!overrides.generator.empty()) {
    problem.generators = {{.program = named_program(overrides.generator),
                           .arguments = overrides.generator_arguments,
                           .profiles = {{"generator", ""}}}};
  }
  if (adds_tests && !overrides.sorts_into_groups)
    suit_folder(problem, overrides.destination, sets_comparison(overrides));
  if (overrides.subtask.empty()) return;
  if (problem.descriptions.empty()) throw InputError("--subtask needs a description of the input: give --spec");
  problem.descriptions.front()->model(overrides.subtask);
  problem.subtask = overrides.subtask;
  // A generator program knows nothing of the subtask.
  if (overrides.generator.empty())
    std::erase_if(problem.generators, [](const Generator& own) { return !own.description; });
}

// The test keeps the checker's scale, so that part of its points is no more right here than in the whole problem.
void keep_one_test(Problem& problem, const fs::path& input) {
  const std::string bytes = read_whole(open_file(input).get());
  TestCase test = test_with_input(problem, from_windows_text(bytes).value_or(bytes));
  test.name = input.stem();
  test.shared = true;
  test.pass_fail_only = true;
  test.input = input;
  test.answer = answer_beside(input);
  test.saved_answer.clear();
  // A manager reads no answer, so the problem's tests share an empty one.
  if (problem.manager && !problem.tests.empty()) test.answer = problem.tests.front().answer;
  problem.tests = {test};
  if (problem.interactor) give_empty_answers(problem);
  require_answers(problem);
  ignore_scores(problem);
  convert_windows_data(problem);
}

void use_files(Problem& problem, const Overrides& overrides) {
  const bool named = !overrides.input_file.empty() || !overrides.output_file.empty();
  if (!overrides.file_io && !named && !overrides.allow_stdio) return;
  if (task_of(problem).is_interactive)
    throw InputError((overrides.file_io ? "--file-io: " : "") + problem.name + " is interactive, and so has no files");
  if (task_of(problem).takes_outputs) return;
  const bool has_none = problem.input_file.empty() && problem.output_file.empty();
  if (overrides.file_io || (has_none && !named)) {
    problem.input_file = problem.name + ".in";
    problem.output_file = problem.name + ".out";
  }
  const auto name_from = [&](const std::string& typed, const char* option) {
    return data_file_name(substitute(typed, {{"problem", problem.name}}), option);
  };
  if (!overrides.input_file.empty()) problem.input_file = name_from(overrides.input_file, "--input-file");
  if (!overrides.output_file.empty()) problem.output_file = name_from(overrides.output_file, "--output-file");
  problem.allows_stdio |= overrides.allow_stdio;
}

void score_per_test(Problem& problem, const std::vector<TestRule>& rules, std::optional<double> total) {
  const std::vector<double> shares = rules.empty() ? std::vector<double>() : test_shares(problem, rules, total);
  for (std::size_t index = 0; index < problem.tests.size(); ++index) {
    problem.tests[index].points = rules.empty() ? *problem.max_score / static_cast<double>(problem.tests.size())
                                                : *problem.max_score * shares[index];
    problem.tests[index].reject_points = 0;
  }
  problem.groups.front().scoring = Group::Scoring::sum;
  problem.groups.front().stop_on_reject = false;
  problem.scored = true;
}

// Such a test would accept any output in which there is nothing to pick, an empty one too.
void warn_of_empty_picks(const Problem& problem) {
  std::vector<std::string> names;
  for (const TestCase& test : problem.tests) {
    if (!uses_default_comparison(problem) || !is_made(test) || test.ignores_stdout) continue;
    const Comparison comparison = parse_comparison(test.checker_arguments);
    if (comparison.picks() && !compare_output(sealed_file("").get(), open_file(test.answer).get(), comparison))
      names.push_back(test.name);
  }
  if (names.empty()) return;
  const std::string cause = ": the comparison finds nothing to look at in the answer of ";
  if (names.size() == problem.tests.size()) throw InputError(problem.name + cause + "any test");
  log_warning(problem.name + cause + join(names, ", ") + ", so a program that prints nothing passes there");
}

}  // namespace

Problem with_overrides(Problem problem, const Overrides& overrides) {
  require_known_encoding(overrides.encoding);
  Limits& limits = problem.limits;
  if (overrides.time_limit) limits.time = overrides.time_limit;
  if (overrides.time_limit) problem.limits_warning.clear();
  if (overrides.output_limit) limits.output = overrides.output_limit;
  limits.memory = overrides.memory_limit.value_or(limits.memory);
  limits.tool_time = overrides.tool_time.value_or(limits.tool_time);
  for (TestCase& test : problem.tests) {
    if (overrides.time_limit) test.time_limit.reset();
    if (overrides.memory_limit) test.memory_limit.reset();
  }
  for (const auto& [language, change] : overrides.time_by_language) limits.time_by_language[language] = change;
  for (const auto& [language, change] : overrides.memory_by_language) limits.memory_by_language[language] = change;
  if (overrides.ignore_stderr) limits.counts_stderr = false;
  if (!overrides.build_command.empty()) problem.build_command = overrides.build_command;
  if (!overrides.standard.empty()) problem.standard = overrides.standard;
  if (!overrides.only_test.empty() && task_of(problem).takes_outputs)
    throw InputError("--test: " + problem.name + " is an output-only problem; gavel check judges one output");
  override_judges(problem, overrides);
  override_comparison(problem, overrides);
  override_inputs(problem, overrides);
  if (!overrides.reference.empty()) problem.reference = named_program(overrides.reference);
  require_known_judges(problem, overrides.solutions);
  if (problem.loader == "plain") settle_plain_folder(problem);
  attach_testlib_header(problem);
  return problem;
}

bool sets_comparison(const Overrides& overrides) {
  return overrides.compare || !overrides.pattern.empty() || names_standard_checker(overrides);
}

void suit_folder(Problem& problem, const fs::path& folder, bool keeps_comparison) {
  std::optional<TestCase> settings = settings_in(problem, folder);
  if (!settings) return;
  if (keeps_comparison) settings->checker_arguments = problem.checker_arguments;
  make_inputs_like(problem, *settings);
}

fs::path answer_beside(const fs::path& input) {
  const fs::path usual = fs::path(input).replace_extension(".ans");
  const fs::path other = fs::path(input).replace_extension(".out");
  return !is_file(usual) && is_file(other) ? other : usual;
}

void read_data_as_utf8(Problem& problem, const Overrides& overrides) {
  // Outputs that are handed in stay as they are, so their answers must too.
  if (task_of(problem).takes_outputs) return;
  if (const std::size_t count = convert_legacy_data(problem, overrides.encoding); count > 0) {
    log_note(problem.name + ": " + plural(count, "data file") +
             " in another encoding will be read as UTF-8, as sources are");
  }
}

void apply_grading_overrides(Problem& problem, const Overrides& overrides) {
  const bool has_own_scoring = problem.scored;
  set_visibility(problem, overrides.test_rules);
  std::vector<TestRule> weights = overrides.test_rules;
  std::erase_if(weights, [&](const TestRule& rule) { return !rule.points || !overrides.only_test.empty(); });
  if (has_own_scoring && !weights.empty())
    throw InputError(weights[0].where + ": " + problem.name + " has its own scoring, so its tests take no points here");
  if (!overrides.only_test.empty()) {
    keep_one_test(problem, overrides.only_test);
    read_data_as_utf8(problem, overrides);
  }
  use_files(problem, overrides);
  warn_of_empty_picks(problem);
  if (!overrides.per_test_score && weights.empty()) return;
  if (problem.scored) log_note("--per-test-score: " + problem.name + " keeps its own scoring");
  // One test of a scored problem is all or nothing already, and its points are the checker's scale.
  if (!has_own_scoring) score_per_test(problem, weights, overrides.points);
}

}  // namespace gavel
