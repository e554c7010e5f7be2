#pragma once

#include <string>
#include <vector>

#include "runner/base/files.hpp"

// Telling by their names which of the files near a program are its tests.
namespace gavel {

// A test that is a pair of files.
struct LooseTest {
  fs::path input;
  fs::path answer;  // which need not exist
};

struct TestsBeside {
  std::vector<fs::path> test_files;  // see test_file.hpp
  std::vector<LooseTest> loose;
  std::vector<LooseTest> doubtful;  // not taken, as they may be another program's
  LooseTest unused;                 // the names for one more
};

TestsBeside find_tests_beside(const fs::path& program);

}  // namespace gavel
