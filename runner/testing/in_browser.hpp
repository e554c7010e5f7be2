#pragma once

#include <gtest/gtest.h>

#include "runner/testing/playground.hpp"

namespace gavel::testing {

// Runs a test file of this folder, made with browser.py, on the pages in the playground. Call it last: it may skip.
inline void test_in_browser(const Playground& playground, const std::string& file, const std::string& browser) {
  constexpr int kSkipped = 77;
  // Debian's interpreter, since one from a version manager does not see Debian's packages.
  const char* python = is_file("/usr/bin/python3") ? "/usr/bin/python3" : "python3";
  const Finished run =
      playground.start_program({python, "-B", GAVEL_SOURCE_DIR "/runner/report/" + file, browser}).wait();
  if (run.code == kSkipped) GTEST_SKIP() << run.out;
  EXPECT_EQ(run.code, 0) << run.out << run.err;
}

}  // namespace gavel::testing
