#pragma once

#include "runner/spec/language/model.hpp"

namespace gavel::spec {

// Another valid input that is much like this one: the values of one step are sorted, copied, made equal or nudged.
// Nothing if the input is not valid, or a few tries give none. Unless it may grow, its counts stay and it gets no new
// numbers.
std::optional<std::string> mutate(const Description& description, std::string input, std::uint64_t seed,
                                  bool may_grow = true);

// What programs compare their input with.
struct Constants {
  std::vector<Integer> numbers;
  std::vector<std::string> words;
};

// The same with a smaller change: mostly one value, one letter or a few elements. It may put in one of the constants.
std::optional<std::string> nudge(const Description& description, std::string input, const Constants& constants,
                                 std::uint64_t seed);

}  // namespace gavel::spec
