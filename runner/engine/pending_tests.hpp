#pragma once

#include "runner/execute/runtime.hpp"

namespace gavel {

// Makes the files of Problem::pending, with the package's generators and its reference solution. Throws an InputError
// that names the test if one of those fails.
void make_pending_tests(const Runtime& runtime, Problem& problem);

}  // namespace gavel
