#pragma once

#include "runner/language/language.hpp"
#include "runner/problem/problem.hpp"
#include "runner/results/results.hpp"

namespace gavel {

// Sets the hint of each submission that passed no test, where its source and its verdict point to a usual slip.
void add_hints(Results& results, const std::vector<Problem>& problems, const Languages& languages);

}  // namespace gavel
