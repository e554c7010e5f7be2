#include "runner/judge/evidence/whole_inputs.hpp"

#include <algorithm>
#include <tuple>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"

namespace gavel {
namespace {

constexpr Bytes kLargestWholeInput = mib(4);
constexpr Bytes kAllWholeInputs = mib(16);

WholeInput read_whole_input(const Problem& problem, const fs::path& file, std::uint64_t size, Bytes& spent) {
  WholeInput whole{.path = is_within(file, problem.info.folder) ? file.lexically_relative(problem.info.folder) : file};
  if (Bytes{size} > kLargestWholeInput || spent + Bytes{size} > kAllWholeInputs) return whole;
  try {
    std::string bytes = read_file(file, kLargestWholeInput);
    // A file that has changed since is not the input that failed.
    if (bytes.size() != size) return whole;
    spent = spent + Bytes{size};
    whole.id = Fingerprint().add(bytes).finish().substr(0, 16);
    whole.bytes = std::move(bytes);
  } catch (const InputError& error) {
    log_debug(error.what());
  }
  return whole;
}

}  // namespace

void attach_whole_inputs(Results& results, const std::map<std::string, const Problem*>& problems) {
  // By the input's size, and the names of the problem and the test.
  std::map<std::tuple<std::uint64_t, std::string, std::string>, std::vector<TestResult*>> failures;
  for (SubmissionResult& result : results.submissions) {
    for (TestResult& test : result.tests) {
      if (test.evidence)
        failures[{test.evidence->input.file_size, result.submission.problem, test.name}].push_back(&test);
    }
  }
  Bytes spent;
  for (const auto& [key, tests] : failures) {
    const auto& [size, problem_name, test_name] = key;
    const Problem& problem = *problems.at(problem_name);
    const auto test = std::ranges::find(problem.task.tests, test_name, &TestCase::name);
    if (test == problem.task.tests.end() || size == 0) continue;
    const auto whole = std::make_shared<const WholeInput>(read_whole_input(problem, test->input, size, spent));
    for (TestResult* failed : tests) failed->whole_input = whole;
  }
}

}  // namespace gavel
