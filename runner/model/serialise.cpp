#include "runner/model/serialise.hpp"

#include "runner/base/hash.hpp"
#include "runner/base/packing.hpp"

namespace gavel {

// Raise cluster::kFormat when one of these changes.
GAVEL_MEMBERS(ProgramSpec, path, language, entry, extra_files, binary, convention, convention_is_forced, bad_input_exit,
              no_answer_exit, needs_answer)
GAVEL_MEMBERS(TestCase, name, input, answer, files, arguments, checker_arguments, visualizer_arguments,
              validator_arguments, shared, points, reject_points, checker_score, points_are_maximum, pass_fail_only,
              time_limit, memory_limit, answer_is_hint, expected_files, ignores_stdout, saved_answer, exit_code)
GAVEL_MEMBERS(Group::Member, is_group, index)
GAVEL_MEMBERS(Group, name, parts, stop_on_reject, goes_on_with_points, stop_at_score, is_gate, rejected_scores_zero,
              scoring, verdicts, accept_if_any, only_last_counts, min_score, max_score, required, uses_grader,
              grader_arguments)
GAVEL_MEMBERS(LimitChange, factor, fixed)
GAVEL_MEMBERS(Limits, time, memory, output, counts_stderr, time_by_language, memory_by_language, source, compile_time,
              compile_memory, tool_time, tool_memory, tool_output)
GAVEL_MEMBERS(Driver, folder, starts_processes, solution_name, entry)
GAVEL_MEMBERS(MultiPass, passes)
GAVEL_MEMBERS(Interactive, interactor, passes)
GAVEL_MEMBERS(Communication, manager, processes, opens_own_pipes)
GAVEL_MEMBERS(Suite, framework, fault, given, unclaimed, is_public)
GAVEL_MEMBERS(CheckRules, checkers, description, cross_checks, arguments, forgives_byte_order_mark, sees_solution,
              full_points, learns_full_points, whole_points, may_score_rejection)
GAVEL_MEMBERS(ScoreRules, is_scored, lower_is_better, max_score, grader)
GAVEL_MEMBERS(IoRules, input_file, output_file, allows_stdio, may_write_files, prompts, ignores_exit_code)
GAVEL_MEMBERS(BuildRules, languages, drivers, constants, standard, judge_macro, command)
GAVEL_MEMBERS(InputForm, is_checktestdata, source)
GAVEL_MEMBERS(Task, name, type, limits, tests, groups, checking, scoring, io, build, sanitizes, visualizer, input_form)

namespace {

std::string hash_of_content(const fs::path& path) {
  if (!is_folder(path)) return sha256_of(open_file(path).get());
  Fingerprint hash;
  for (const fs::path& file : list_files(path))
    hash.add(file.lexically_relative(path).native()).add(sha256_of(open_file(file).get()));
  return hash.finish();
}

std::string hash_with_contents(auto value) {
  for_each_packed<fs::path>(value, [](fs::path& path) {
    if (!path.empty()) path = hash_of_content(path);
  });
  return sha256(pack(value));
}

}  // namespace

std::string serialise(const Task& task) { return pack(task); }

Task deserialise_task(std::string_view bytes) {
  Task task;
  unpack(bytes, task, "the problem's description is malformed");
  return task;
}

void for_each_path(Task& task, const std::function<void(fs::path&)>& visit) {
  for_each_packed<fs::path>(task, [&](fs::path& path) {
    if (!path.empty()) visit(path);
  });
}

// Both hashes name what they leave out, so a member that is forgotten here costs a needless run, and no stale verdict.
std::string hash_of_rules(Task task) {
  task.name.clear();
  task.tests.clear();
  task.checking.arguments.clear();  // each test has its own
  task.input_form.reset();

  // These are applied afresh, before the runs or to their results.
  task.limits.source = {};
  task.groups.clear();
  task.scoring = {.is_scored = task.scoring.is_scored};

  // Those for one language do not concern the programs in another.
  task.build = {};
  return hash_with_contents(std::move(task));
}

std::string hash_of_test(const Task& task, std::size_t index) {
  TestCase test = task.tests[index];
  if (!task.is<OutputOnly>()) test.name.clear();  // there it picks the output that is judged
  test.shared = false;
  test.validator_arguments.clear();
  test.answer_is_hint = false;
  return hash_with_contents(std::move(test));
}

}  // namespace gavel
