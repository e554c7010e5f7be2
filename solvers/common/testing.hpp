#pragma once

// For the tests of solvers.

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace gavel {

struct KnownAnswer {
  std::string name;
  std::string input;
  std::string answer;
};

// The samples and secret tests committed under testdata/, whose answers no program of ours made.
inline std::vector<KnownAnswer> known_answers(const std::string& problem) {
  const auto read = [](const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
  };
  std::vector<KnownAnswer> known;
  for (const char* group : {"sample", "secret"}) {
    const auto folder = std::filesystem::path(GAVEL_SOURCE_DIR) / "testdata" / problem / "data" / group;
    for (std::filesystem::path path : std::filesystem::directory_iterator(folder)) {
      if (path.extension() == ".in") known.push_back({path.stem(), read(path), read(path.replace_extension(".ans"))});
    }
  }
  return known;
}

// Checks a RapidCheck property with a fixed seed, so that a run repeats exactly.
template <typename Property>
void expect_property(int runs, Property property) {
  rc::detail::TestParams params;
  params.seed = 1;
  params.maxSuccess = runs;
  rc::detail::TestListenerAdapter silent;
  const rc::detail::TestResult result = rc::detail::checkTestable(
      property, rc::detail::TestMetadata(), params, silent, std::unordered_map<std::string, rc::detail::Reproduce>());
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

// From `low` to `high`, both included, whatever RapidCheck's current size.
inline rc::Gen<int> any_between(int low, int high) {
  return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

}  // namespace gavel
