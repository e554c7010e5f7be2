#pragma once

#include <gmock/gmock.h>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {

// For tests that write a problem and a class, and grade them.
class AssignmentFixture : public ::testing::Test {
 protected:
  void write(const std::map<std::string, std::string>& files) const {
    for (const auto& [name, content] : files) here.write(name, content);
  }

  // "ann:AC bob:WA", and a message for whoever fails where that is not expected.
  void expect(const Words& arguments, const std::string& wanted) {
    graded = grade(here, arguments);
    Words found;
    for (const GradedSubmission& one : graded.submissions) found.push_back(one.contestant + ":" + one.verdict);
    EXPECT_EQ(join(found, " "), wanted) << graded;
  }

  // "a:AC b:TLE", of the tests of the submission whose path ends so.
  std::string tests_of(std::string_view path_end) const {
    Words found;
    for (const GradedTest& test : graded[path_end].tests) found.push_back(test.name + ":" + test.verdict);
    return join(found, " ");
  }

  // Of all the files beneath the folder.
  std::string text_in(const std::string& folder) const {
    std::string text;
    for (const fs::path& file : list_files(here / folder)) text += read_file(file, mib(16));
    return text;
  }

  Playground here;
  Graded graded;
};

}  // namespace gavel::testing
