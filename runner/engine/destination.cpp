#include "runner/engine/destination.hpp"

#include <algorithm>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

// `source` may be a folder, and may lie behind links.
bool is_part_of(const fs::path& destination, const fs::path& source) {
  std::error_code missing;
  const fs::path real = fs::canonical(source, missing);
  return !missing && is_within(destination, real);
}

// Those that may be links to files outside its folder, or be empty.
std::vector<fs::path> files_used_by(const Problem& problem) {
  std::vector<fs::path> files;
  for (const TestCase& test : problem.task.tests)
    files.insert(files.end(), {test.input, test.answer, test.files, test.expected_files});
  for_each_program(problem, [&](Role, const ProgramSpec& program) {
    files.push_back(program.path);
    files.insert(files.end(), program.extra_files.begin(), program.extra_files.end());
  });
  return files;
}

[[noreturn]] void refuse_overwrite(const Destination& report, const std::string& whose) {
  throw InputError(report.path.string() + ": --" + report.option + " would overwrite this file, which " + whose);
}

}  // namespace

void require_destination(const Destination& report, const std::vector<fs::path>& read,
                         std::span<const Problem> problems, const IsEarlier& is_earlier) {
  require_writable(report.path);
  const fs::path destination = destination_of(report.path);
  if (destination == "-" || !is_file(destination)) return;

  const auto holds_it = [&](const fs::path& source) { return is_part_of(destination, source); };
  if (std::ranges::any_of(read, [&](const fs::path& file) { return is_file(file) && holds_it(file); }))
    refuse_overwrite(report, "the command reads");
  for (const Problem& problem : problems) {
    if (std::ranges::any_of(files_used_by(problem), holds_it))
      refuse_overwrite(report, "belongs to the problem " + problem.task.name);
  }
  require_replaceable(report.path, report.option, is_earlier);
}

void require_no_submission(const Destination& report, const std::vector<Submission>& submissions) {
  const fs::path destination = destination_of(report.path);
  if (destination == "-" || !is_file(destination)) return;
  for (const Submission& submission : submissions) {
    if (is_part_of(destination, submission.location) || destination == destination_of(submission.path)) {
      refuse_overwrite(report, "is a submission of " + submission.contestant);
    }
  }
}

}  // namespace gavel
