#pragma once

#include "runner/spec/draft/survey.hpp"

// How a draft writes a value, and as what kind.
namespace gavel::spec {

std::string in_quotes(std::string_view text);
// "2e5"
std::string short_number(const Value& value);
// A bound that would fill lines is moved outwards, to a power of ten.
std::string bound_text(const Integer& bound, int outwards);
std::string range_text(const std::string& low, const std::string& high);
// "n-1"
std::string plus(const std::string& name, std::int64_t offset);
// "a-z", in quotes
std::string alphabet_text(Characters letters);

bool is_text(const Column& column);
bool is_printable(const Column& column);

}  // namespace gavel::spec
