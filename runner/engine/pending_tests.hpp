#pragma once

#include "runner/judge/execute/runtime.hpp"

namespace gavel {

// Makes the files of Authoring::pending, with the package's generators and its reference solution. Throws an InputError
// that names the test if one of those fails.
void make_pending_tests(const Runtime& runtime, Problem& problem);

}  // namespace gavel
