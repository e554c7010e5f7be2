#pragma once

#include <span>

#include "runner/execute/executor.hpp"

namespace gavel {

// Why the problem's input validators refuse the input; nothing if they all accept it.
std::optional<std::string> validate(const Executor& executor, const TestCase& test, std::string_view input);
// The same with only these of them.
std::optional<std::string> validate(const Executor& executor, const TestCase& test, std::string_view input,
                                    std::span<const ProgramSpec> validators);

}  // namespace gavel
