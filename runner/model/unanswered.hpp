#pragma once

#include "runner/model/task.hpp"

namespace gavel {

// Whether the test has nothing to judge an output by. The program is run on it only so that its output can be shown.
inline bool is_unanswered(const TestCase& test) { return test.ignores_stdout && test.expected_files.empty(); }

}  // namespace gavel
