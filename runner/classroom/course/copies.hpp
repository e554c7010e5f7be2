#pragma once

#include "runner/model/results.hpp"
#include "runner/program/languages/language.hpp"

namespace gavel {

// The programs for the problem that are the same but for names, comments and layout. Lines of the `starter` files do
// not count towards the length that a program needs for that to mean anything.
std::vector<Copies> find_copies(const Results& results, const std::string& problem,
                                const std::vector<SourceFile>& starter, const Languages& languages);

}  // namespace gavel
