#include "runner/grading/records.hpp"

#include "runner/store/packing.hpp"

namespace gavel {

auto members(Like<BuildRecord> auto& value) {
  auto& [error, log, note] = value;
  return std::tie(error, log, note);
}

auto members(Like<Excerpt> auto& value) {
  auto& [file_size, first_line, before, mark, after, marked, continues, marks_lines] = value;
  return std::tie(file_size, first_line, before, mark, after, marked, continues, marks_lines);
}

auto members(Like<ExcerptRange> auto& value) {
  auto& [start, end] = value;
  return std::tie(start, end);
}

auto members(Like<ReplayStep> auto& value) {
  auto& [time, label, place] = value;
  return std::tie(time, label, place);
}

auto members(Like<FailingCase> auto& value) {
  auto& [number, count, first_line, last_line, guess] = value;
  return std::tie(number, count, first_line, last_line, guess);
}

auto members(Like<Picture> auto& value) {
  auto& [name, media_type, bytes, steps] = value;
  return std::tie(name, media_type, bytes, steps);
}

auto members(Like<Evidence> auto& value) {
  auto& [input, output, answer, errors, detail, exchange, pictures, picture_fault, failing_case, location_fault] =
      value;
  return std::tie(input, output, answer, errors, detail, exchange, pictures, picture_fault, failing_case,
                  location_fault);
}

auto members(Like<Cause> auto& value) {
  auto& [kind, file, line, code, text, public_text] = value;
  return std::tie(kind, file, line, code, text, public_text);
}

auto members(Like<Timing> auto& value) {
  auto& [verdict, cpu, wall] = value;
  return std::tie(verdict, cpu, wall);
}

auto members(Like<GroupResult> auto& value) {
  auto& [name, verdict, score, max_score] = value;
  return std::tie(name, verdict, score, max_score);
}

auto members(Like<Loss> auto& value) {
  auto& [group, points, max_score, needs, test] = value;
  return std::tie(group, points, max_score, needs, test);
}

// The next two have a base class, which rules out a structured binding.
auto members(Like<TestResult> auto& test) {
  return std::tie(test.verdict, test.message, test.public_message, test.name, test.score, test.cpu, test.wall,
                  test.memory, test.shared, test.doubtful, test.cached, test.no_output, test.first_try, test.evidence);
}

auto members(Like<SubmissionResult> auto& result) {
  return std::tie(result.verdict, result.message, result.public_message, result.language, result.score,
                  result.package_verdict, result.compiler_log, result.build_note, result.groups, result.tests,
                  result.losses, result.deciding_test, result.verdicts_test, result.cause);
}

namespace {

constexpr const char* kMalformed = "a stored result is malformed: run gavel cache --clear";

auto stored_part(Like<TestResult> auto& test) {
  return std::tie(test.verdict, test.message, test.public_message, test.score, test.cpu, test.wall, test.memory,
                  test.no_output);
}

}  // namespace

std::string encode(const TestResult& result) { return pack(stored_part(result)); }
std::string encode(const BuildRecord& build) { return pack(build); }
std::string encode(const Evidence& evidence) { return pack(evidence); }
std::string encode(const std::optional<Cause>& cause) { return pack(cause); }
std::string encode(const SubmissionResult& result) { return pack(result); }

void decode(std::string_view record, TestResult& result) { unpack(record, stored_part(result), kMalformed); }
void decode(std::string_view record, BuildRecord& build) { unpack(record, build, kMalformed); }
void decode(std::string_view record, Evidence& evidence) { unpack(record, evidence, kMalformed); }
void decode(std::string_view record, std::optional<Cause>& cause) { unpack(record, cause, kMalformed); }
void decode(std::string_view record, SubmissionResult& result) { unpack(record, result, "its result is malformed"); }

}  // namespace gavel
