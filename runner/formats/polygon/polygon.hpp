#pragma once

#include "runner/model/examples.hpp"

// Packages from Polygon, which are described by problem.xml.
namespace gavel {

bool is_polygon_package(const fs::path& folder);

void load_polygon(Problem& problem);

// Its solutions, with what their tags promise.
std::vector<Example> polygon_examples(const Problem& problem, std::vector<std::string>& notes);

// The tests that it has for its validator and its checker.
std::vector<ProgramCase> polygon_program_cases(const Problem& problem);

}  // namespace gavel
