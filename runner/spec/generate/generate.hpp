#pragma once

#include "runner/spec/language/model.hpp"

// The generator.
namespace gavel::spec {

enum class Profile {
  mixed,  // counts grow with the size, and other numbers may be anything in their range
  small,  // all numbers grow with the size
};

struct Request {
  std::uint64_t seed = 1;
  int size = 20;  // from 1, for the smallest inputs, to 100, for the limits
  Profile profile = Profile::mixed;
};

// A valid input, which is the same on every machine. Its time is in proportion to its length. Throws a Mistake, at the
// step that failed most often, if it finds none.
std::string generate(const Description& description, const Request& request);

}  // namespace gavel::spec
