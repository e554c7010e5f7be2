#pragma once

#include "runner/classroom/intake/attempts.hpp"

namespace gavel {

// The sources in which a program may start: all but the modules that others name, and the files without a main function
// that lie beside one with it.
std::vector<Candidate> find_entries(const std::vector<HandedFile>& files, const std::vector<ProblemName>& problems);

}  // namespace gavel
