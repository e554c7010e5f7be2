#pragma once

#include "runner/judge/execute/runtime.hpp"

namespace gavel {

// Replaces a suite's driver by the files of a kit: the visible cases, and only what those use. Throws an InputError if
// the hidden ones cannot be cut out.
void cut_out_hidden_cases(const Runtime& runtime, Problem& problem);

}  // namespace gavel
