#pragma once

namespace gavel {

struct GradeOptions {
  bool all_tests = false;
  bool evidence = false;  // keep some for the tests that explain each rejection
  bool rejudge = false;   // keep results, but use none that are stored
  bool explain = false;   // look for the cause of each rejection
};

}  // namespace gavel
