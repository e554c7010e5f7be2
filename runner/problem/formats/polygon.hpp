#pragma once

#include "runner/problem/examples.hpp"

// Packages from Polygon, which are described by problem.xml.
namespace gavel {

void load_polygon(Problem& problem);

// Its solutions, with what their tags promise.
std::vector<Example> polygon_examples(const Problem& problem);

// The tests that it has for its validator and its checker.
std::vector<ProgramCase> polygon_program_cases(const Problem& problem);

}  // namespace gavel
