#include "runner/cluster/messages.hpp"

#include "runner/store/packing.hpp"

namespace gavel {

// What grading does not use stays behind.

auto members(Like<ProgramSpec> auto& value) {
  auto& [path, language, entry, extra_files, binary, convention, convention_is_forced, bad_input_exit, no_answer_exit,
         needs_answer] = value;
  return std::tie(path, language, entry, extra_files, binary, convention, convention_is_forced, bad_input_exit);
}

auto members(Like<TestCase> auto& value) {
  auto& [name, input, answer, files, arguments, checker_arguments, visualizer_arguments, validator_arguments, shared,
         points, reject_points, checker_score, points_are_maximum, pass_fail_only, time_limit, memory_limit,
         answer_is_hint, expected_files, ignores_stdout, saved_answer] = value;
  return std::tie(name, input, answer, files, arguments, checker_arguments, visualizer_arguments, shared, points,
                  reject_points, checker_score, points_are_maximum, pass_fail_only, time_limit, memory_limit,
                  expected_files, ignores_stdout, saved_answer);
}

auto members(Like<Group::Member> auto& value) {
  auto& [is_group, index] = value;
  return std::tie(is_group, index);
}

auto members(Like<Group> auto& value) {
  auto& [name, parts, stop_on_reject, goes_on_with_points, stop_at_score, is_gate, rejected_scores_zero, scoring,
         verdicts, accept_if_any, only_last_counts, min_score, max_score, required, uses_grader, grader_arguments] =
      value;
  return std::tie(name, parts, stop_on_reject, goes_on_with_points, stop_at_score, is_gate, rejected_scores_zero,
                  scoring, verdicts, accept_if_any, only_last_counts, min_score, max_score, required, uses_grader,
                  grader_arguments);
}

auto members(Like<LimitChange> auto& value) {
  auto& [factor, fixed] = value;
  return std::tie(factor, fixed);
}

auto members(Like<Limits> auto& value) {
  auto& [time, memory, output, counts_stderr, time_by_language, memory_by_language, source, compile_time,
         compile_memory, tool_time, tool_memory, tool_output] = value;
  return std::tie(time, memory, output, counts_stderr, time_by_language, memory_by_language, source, compile_time,
                  compile_memory, tool_time, tool_memory, tool_output);
}

auto members(Like<Driver> auto& value) {
  auto& [folder, starts_processes, solution_name, entry] = value;
  return std::tie(folder, starts_processes, solution_name, entry);
}

auto members(Like<Problem> auto& value) {
  auto& [name, title, other_titles, folder, origin, format, loader, task_type, limits, limits_warning, margins,
         standards, tests, groups, pending, plan, data, stand_in, scored, lower_is_better, max_score, checkers,
         checker_arguments, forgives_byte_order_mark, full_points, learns_full_points, whole_points, interactor, passes,
         manager, processes, opens_own_pipes, grader, visualizer, validators, descriptions, subtask, generators,
         shrinker, reference, languages, drivers, constants, may_write_files, input_file, output_file, allows_stdio,
         standard, sanitizes, judge_macro, checker_sees_solution, build_command, possible_judges, notes, storage] =
      value;
  return std::tie(name, task_type, limits, tests, groups, scored, max_score, checkers, checker_arguments,
                  forgives_byte_order_mark, full_points, learns_full_points, whole_points, interactor, passes, manager,
                  processes, opens_own_pipes, grader, visualizer, languages, drivers, constants, may_write_files,
                  input_file, output_file, allows_stdio, standard, sanitizes, judge_macro, checker_sees_solution,
                  build_command);
}

auto members(Like<SourceFile> auto& value) {
  auto& [name, content, executable, left_out] = value;
  return std::tie(name, content, executable);
}

auto members(Like<Snapshot> auto& value) {
  auto& [files, size, fault] = value;
  return std::tie(files, size, fault);
}

// Who wrote it tells apart two submissions of the same path and content, each of which is judged.
auto members(Like<Submission> auto& value) {
  auto& [contestant, id, problem, path, location, language, entry, encoding, notes, from_package, handed_in,
         flagged_late, snapshot, hand_in, rivals, is_as_likely] = value;
  return std::tie(contestant, id, problem, path, language, entry, encoding, from_package, snapshot, hand_in);
}

namespace cluster {

auto members(Like<Blob> auto& value) {
  auto& [hash, size] = value;
  return std::tie(hash, size);
}

auto members(Like<Parcel::File> auto& value) {
  auto& [name, blob, executable] = value;
  return std::tie(name, blob, executable);
}

auto members(Like<Parcel> auto& value) {
  auto& [files, folders] = value;
  return std::tie(files, folders);
}

auto members(Like<Bundle::Description> auto& value) {
  auto& [is_checktestdata, source] = value;
  return std::tie(is_checktestdata, source);
}

auto members(Like<Bundle> auto& value) {
  auto& [problem, parcel, all_tests, evidence, rejudge, explain, epoch, descriptions] = value;
  return std::tie(problem, parcel, all_tests, evidence, rejudge, explain, epoch, descriptions);
}

auto members(Like<Job> auto& value) {
  auto& [bundle, submission] = value;
  return std::tie(bundle, submission);
}

auto members(Like<ToolchainInfo> auto& value) {
  auto& [token, version] = value;
  return std::tie(token, version);
}

auto members(Like<WorkerInfo> auto& value) {
  auto& [release, id, name, processor, sandbox, toolchains, declined] = value;
  return std::tie(release, id, name, processor, sandbox, toolchains, declined);
}

auto members(Like<Reply> auto& value) {
  auto& [kind, content, worker] = value;
  return std::tie(kind, content, worker);
}

auto members(Like<Envelope> auto& value) {
  auto& [content, blob] = value;
  return std::tie(content, blob);
}

template <typename Value>
std::string to_bytes(const Value& value) {
  return pack(value);
}

template <typename Value>
Value from_bytes(std::string_view bytes) {
  Value value;
  unpack(bytes, value, "a message from the cluster is malformed");
  return value;
}

template std::string to_bytes(const Bundle&);
template std::string to_bytes(const Job&);
template std::string to_bytes(const WorkerInfo&);
template std::string to_bytes(const Reply&);
template std::string to_bytes(const Envelope&);
template Bundle from_bytes(std::string_view);
template Job from_bytes(std::string_view);
template WorkerInfo from_bytes(std::string_view);
template Reply from_bytes(std::string_view);
template Envelope from_bytes(std::string_view);

}  // namespace cluster
}  // namespace gavel
