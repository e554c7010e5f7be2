#pragma once

#include "runner/language/source.hpp"
#include "runner/sandbox/run.hpp"

namespace gavel {

// How the program's runs can be forked from a started interpreter, if it could not tell that they were.
WarmStart warm_start(const Language& language, const Staged& staged);

}  // namespace gavel
