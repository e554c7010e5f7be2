#pragma once

#include <string>

#include "runner/execute/checker.hpp"

// Asking a problem's reference solution and input validators about an input.
namespace gavel {

struct ReferenceAnswer {
  enum class Kind { answer, no_answer, bad_input, failure };
  Kind kind = Kind::answer;
  std::string text;  // the answer, or what went wrong
};

// The reference runs under the limits for tools. Throws an InputError if the problem has none.
ReferenceAnswer solve(Box& box, Tools& tools, const Problem& problem, const TestCase& test, std::string_view input);

// Why the input validators refuse the input; nothing if they all accept it.
std::optional<std::string> validate(Box& box, Tools& tools, const Problem& problem, const TestCase& test,
                                    std::string_view input);

// The settings (arguments, comparison flags) for an input that is not one of the problem's tests: its last test's.
TestCase stand_in_test(const Problem& problem);

}  // namespace gavel
