#include "runner/author/verify/bounds.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/judge/execute/tool_run.hpp"
#include "runner/spec/validate/coverage.hpp"

namespace gavel {
namespace {

// A condition may rule a lower bound out, as "s != t" does n = 1. Small inputs soon reach those that it does not.
void drop_unreachable(const InputDescription& description, const std::string& subtask, spec::Coverage::Bounds& missed) {
  constexpr std::uint64_t kProbes = 200;
  spec::Coverage::Bounds unreached = missed;
  std::erase_if(unreached, spec::Coverage::is_upper);
  spec::Coverage probes(description.model(subtask));
  try {
    for (std::uint64_t seed = 0; seed < kProbes && !unreached.empty(); ++seed) {
      for (const std::size_t bound :
           probes.add(description.generate(seed, static_cast<long>(1 + seed / 16), "mixed", subtask)))
        unreached.erase(bound);
    }
  } catch (const InputError& error) {
    log_debug(error.what());
  }
  for (const std::size_t bound : unreached) missed.erase(bound);
}

}  // namespace

MissedBounds::MissedBounds(const Problem& problem, const std::string& subtask) {
  if (problem.authoring.descriptions.empty() || is_guess(problem)) return;
  const InputDescription& description = *problem.authoring.descriptions.front();
  model_ = &description.model(subtask);
  spec::Coverage coverage(*model_);
  std::set<fs::path> files;
  for (const TestCase& test : problem.task.tests) {
    const bool belongs =
        subtask.empty() || std::ranges::count(description.subtasks_of(problem, test.name), subtask) > 0;
    if (belongs && files.insert(fs::canonical(test.input)).second) coverage.add(read_file(test.input, kLargestData));
  }
  spec::Coverage::Bounds missed = coverage.missed();
  drop_unreachable(description, subtask, missed);
  for (const std::size_t bound : missed) {
    words_[bound] = fmt::format("{}; see {}, line {}", coverage.words_for(bound),
                                fs::path(description.name).filename().string(), coverage.place_of(bound).line);
  }
}

std::set<std::size_t> MissedBounds::reached_by(std::string_view input) const {
  if (words_.empty()) return {};
  std::set<std::size_t> reached = spec::Coverage(*model_).add(input);
  std::erase_if(reached, [&](std::size_t bound) { return !words_.contains(bound); });
  return reached;
}

}  // namespace gavel
