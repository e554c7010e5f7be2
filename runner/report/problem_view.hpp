#pragma once

#include "runner/model/standings.hpp"
#include "runner/report/template.hpp"

namespace gavel {

// How the class did on the problem with this index: verdicts, the spread of scores, and the tests that failed most.
View problem_view(const Results& results, const std::vector<Standing>& standings, std::size_t index);

}  // namespace gavel
