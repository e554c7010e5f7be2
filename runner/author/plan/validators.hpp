#pragma once

#include <span>

#include "runner/judge/execute/runtime.hpp"
#include "runner/model/description.hpp"

namespace gavel {

// Why the problem's descriptions of its input refuse this one; nothing if it fits them all. It runs no program.
std::optional<std::string> fit_descriptions(const Problem& problem, const TestCase& test, std::string_view input,
                                            Blanks blanks);

// The same for these validators.
std::optional<std::string> run_validators(const ProblemExecutor& executor, const TestCase& test, std::string_view input,
                                          std::span<const ProgramSpec> validators);

// The same for the descriptions, with loose blanks, and then for all the problem's validators.
std::optional<std::string> validate(const ProblemExecutor& executor, const TestCase& test, std::string_view input);

}  // namespace gavel
