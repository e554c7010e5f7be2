#pragma once

#include <gmock/gmock.h>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

// For tests that write a small problem, and grade it with the real program.
namespace gavel::testing {

using Files = std::map<std::string, std::string>;

inline const std::string kNew = "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n";
inline constexpr const char* kEcho = "print(input())\n";

// Echoes every number but this one.
inline std::string fails_on(int number) {
  return "n = int(input())\nprint(0 if n == " + std::to_string(number) + " else n)\n";
}

class Packages : public ::testing::Test {
 protected:
  void write(const std::string& folder, const Files& files) const {
    for (const auto& [name, content] : files) play.write(folder + "/" + name, content);
  }

  // Tests of "print the input", whose inputs count from 1.
  void write_tests(const std::string& folder, const Words& names) const {
    for (std::size_t i = 0; i < names.size(); ++i) {
      for (const char* extension : {".in", ".ans"})
        play.write(folder + "/" + names[i] + extension, std::to_string(i + 1) + "\n");
    }
  }

  // Each program comes with its verdict and score, such as "WA 30".
  Graded expect(Words arguments, const std::vector<std::pair<std::string, std::string>>& programs) const {
    for (std::size_t i = 0; i < programs.size(); ++i)
      arguments.push_back(play.write("s" + std::to_string(i) + ".py", programs[i].first));
    Graded graded = grade(play, arguments);
    for (std::size_t i = 0; i < programs.size(); ++i) {
      const GradedSubmission& got = graded["s" + std::to_string(i) + ".py"];
      EXPECT_EQ(got.verdict + (got.score ? " " + to_text(*got.score) : ""), programs[i].second)
          << programs[i].first << got.message;
    }
    return graded;
  }

  void expect_refusal(const std::string& problem, const std::string& message) const {
    const Finished finished = play.gavel({"grade", problem, play.write("echo.py", kEcho)});
    EXPECT_EQ(finished.code, 2) << message;
    EXPECT_THAT(finished.err, ::testing::HasSubstr(message));
  }

  Playground play;
};

}  // namespace gavel::testing
