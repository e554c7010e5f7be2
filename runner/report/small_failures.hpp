#pragma once

#include "runner/model/standings.hpp"
#include "runner/report/template.hpp"

// Small failing inputs in words and on pages, and the mistakes that they show a class to share.
namespace gavel {

// "On `1 1 0` your program prints 0, and the answer is 1.", on one printable line. `subject` is "your program" there.
std::string describe(const SmallFailure& failure, std::string_view subject);

// The values for small_failure.html.
View small_failure_view(const SmallFailure& failure, std::string_view subject);

// Those whose counted programs fail on the same ones of the class's small inputs.
struct CommonMistake {
  std::vector<std::size_t> people;        // into the standings
  std::vector<std::string> inputs;        // the smallest first
  const SmallFailure* example = nullptr;  // the commonest among them
};

// The three largest groups of at least two people, for the problem with this index.
std::vector<CommonMistake> commonest_mistakes(const std::vector<Standing>& standings, std::size_t problem);

// The values for mistakes.html; nothing if no problem has any.
void add_mistakes(View& view, const Results& results, const std::vector<Standing>& standings);

}  // namespace gavel
