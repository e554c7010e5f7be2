#include "runner/judge/grading/records.hpp"

#include "runner/base/packing.hpp"

namespace gavel {

GAVEL_MEMBERS(BuildRecord, error, log, note)
GAVEL_MEMBERS(Excerpt, file_size, first_line, before, mark, after, marked, continues, marks_lines)
GAVEL_MEMBERS(ExcerptRange, start, end)
GAVEL_MEMBERS(ReplayStep, time, label, place)
GAVEL_MEMBERS(FailingCase, number, count, first_line, last_line, guess)
GAVEL_MEMBERS(Picture, name, media_type, bytes, steps)
GAVEL_MEMBERS(Evidence, input, output, answer, errors, detail, exchange, pictures, picture_fault, failing_case,
              location_fault)
GAVEL_MEMBERS(Cause, kind, file, line, code, text, public_text, basis)
GAVEL_MEMBERS(Timing, verdict, cpu, wall)
GAVEL_MEMBERS(GroupResult, name, verdict, score, max_score)
GAVEL_MEMBERS(Loss, group, points, max_score, needs, test)

// The next two have a base class, which rules out a structured binding.
auto members(Like<TestResult> auto& test) {
  return std::tie(test.verdict, test.message, test.public_message, test.name, test.index, test.score, test.cpu,
                  test.wall, test.memory, test.shared, test.doubtful, test.cached, test.no_output, test.first_try,
                  test.evidence);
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
