#include "runner/cli/destination.hpp"

#include <algorithm>

#include "runner/base/error.hpp"

namespace gavel::cli {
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
  for (const TestCase& test : problem.tests)
    files.insert(files.end(), {test.input, test.answer, test.files, test.expected_files});
  for_each_program(problem, [&](Role, const ProgramSpec& program) {
    files.push_back(program.path);
    files.insert(files.end(), program.extra_files.begin(), program.extra_files.end());
  });
  return files;
}

[[noreturn]] void refuse(const Invocation& invocation, const std::string& option, const std::string& whose) {
  throw InputError(invocation.text(option) + ": --" + option + " would overwrite this file, which " + whose);
}

}  // namespace

void require_destination(const Invocation& invocation, const std::string& option, std::span<const Problem> problems,
                         const IsEarlier& is_earlier) {
  const std::string path = invocation.text(option);
  if (path.empty()) throw InputError("--" + option + " needs a file name");
  require_writable(path);
  const fs::path destination = destination_of(path);
  if (destination == "-" || !is_file(destination)) return;

  std::vector<fs::path> named(invocation.operands.begin(), invocation.operands.end());
  for (const char* other :
       {"answer", "checker", "test", "languages", "cluster-creds", "cluster-ca", "cluster-cert", "cluster-key"}) {
    named.emplace_back(invocation.text(other));
  }
  for (const char* extension : {".ans", ".out"}) {
    if (invocation.has("test")) named.push_back(fs::path(invocation.text("test")).replace_extension(extension));
  }
  if (std::ranges::any_of(named,
                          [&](const fs::path& file) { return is_file(file) && is_part_of(destination, file); })) {
    refuse(invocation, option, "the command reads");
  }
  for (const Problem& problem : problems) {
    const auto holds_it = [&](const fs::path& source) { return is_part_of(destination, source); };
    if (std::ranges::any_of(files_used_by(problem), holds_it))
      refuse(invocation, option, "belongs to the problem " + problem.name);
  }
  require_replaceable(path, option, is_earlier);
}

void require_no_submission(const Invocation& invocation, const std::string& option,
                           const std::vector<Submission>& submissions) {
  const fs::path destination = destination_of(invocation.text(option));
  if (destination == "-" || !is_file(destination)) return;
  for (const Submission& submission : submissions) {
    if (is_part_of(destination, submission.location) || destination == destination_of(submission.path)) {
      refuse(invocation, option, "is a submission of " + submission.contestant);
    }
  }
}

}  // namespace gavel::cli
