#pragma once

#include "runner/base/descriptors.hpp"
#include "runner/model/problem.hpp"

namespace gavel {

// A test's settings, with its data as open regular files.
struct OpenTest {
  const TestCase& settings;
  Fd input;
  Fd answer;  // none while the answer is being made; the output is then not checked
};

inline OpenTest open_test(const TestCase& test) { return {test, open_file(test.input), open_file(test.answer)}; }

inline OpenTest test_from_text(const TestCase& settings, std::string_view input, std::string_view answer) {
  return {settings, sealed_file(input), sealed_file(answer)};
}

}  // namespace gavel
