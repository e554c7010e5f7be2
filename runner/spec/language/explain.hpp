#pragma once

#include "runner/spec/language/memory.hpp"

namespace gavel::spec {

// Why a check has just failed, with the values that it rests on: "a != b does not hold (a is 2, b is 2)". With
// `by_sides`, an equation is told as "sum(a) is 11, but s is 12".
std::string why_it_fails(const Step& check, Memory& memory, bool by_sides);

// "a[3]" for an element, and else the words in which it was written.
std::string name_in_message(const Expression& expression, Memory& memory);

}  // namespace gavel::spec
