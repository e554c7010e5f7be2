#pragma once

#include <string>
#include <vector>

#include "runner/base/files.hpp"

namespace gavel {

// What the info.toml of a Library Checker problem says.
struct LibraryCheckerInfo {
  // A file that it names.
  struct Name {
    std::string text;
    std::string where;  // "file:line"
  };
  struct Tests {
    Name name;
    long number = 0;
  };
  struct Solution {
    Name name;
    std::string expected;      // a verdict that some test must give, as gavel calls it, or empty
    std::string permitted;     // the verdicts that tests may give, between spaces
    bool is_function = false;  // it is built with grader/grader.cpp
  };

  std::string title;
  Seconds time_limit{};
  Name checker;
  Name verifier;
  std::vector<Tests> tests;
  std::vector<Solution> solutions;
  std::string params_header;  // the text of params.h
};

// Throws an InputError that names the file, line and key.
LibraryCheckerInfo read_library_checker_info(const fs::path& file);

}  // namespace gavel
