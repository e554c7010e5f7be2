#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runner/model/comparison.hpp"

namespace gavel {

// The first place at which an output departs from the answer.
struct Difference {
  std::string message;  // 'line 3: expected "5", got "6"'
  std::uint64_t output_line = 1;
  std::uint64_t answer_line = 1;
  // Where the tokens that differ start, in bytes.
  std::uint64_t output_offset = 0;
  std::uint64_t answer_offset = 0;
};

// Compares two regular files, in constant memory unless the comparison picks or is another judge's. A leading
// byte-order mark is ignored. Their positions do not matter and do not move.
std::optional<Difference> compare_output(int output, int answer, const Comparison& comparison);

}  // namespace gavel
