#pragma once

#include "runner/spec/language/model.hpp"

// The shrinker.
namespace gavel::spec {

struct ShrinkTest {
  // Whether this input, which is valid and smaller than the last that was kept, is to be kept. It is asked only once.
  std::function<bool(const std::string&)> keeps;
  std::function<bool()> is_out_of_time = [] { return false; };
  bool only_halves = false;  // for when each try is slow
};

// Fewer tokens; then fewer bytes; then earlier in the order of bytes.
bool is_smaller(std::string_view a, std::string_view b);

// Removes cases, elements, vertices and letters, and lowers values, until no such step is kept. `input` must be valid,
// with loose spacing.
std::string shrink(const Description& description, std::string input, const ShrinkTest& test);

}  // namespace gavel::spec
