#pragma once

#include <map>

#include "runner/spec/validate/reader.hpp"

namespace gavel::spec {

// A valid input, taken apart.
struct Anatomy {
  std::string text;
  Parts parts;

  std::string_view token(std::size_t part) const {
    return std::string_view(text).substr(parts[part].start, parts[part].length);
  }
};

// Changes to an Anatomy, by the numbers of its parts.
struct Edit {
  std::map<std::size_t, std::string> tokens;
  std::map<std::size_t, std::size_t> choices;
  std::vector<std::size_t> dropped;  // passes
};

// Writes the input again with these changes, and mends what follows from them: a value is moved into its new range, a
// loop loses its last passes or gains the simplest ones. The result may still be invalid.
std::optional<std::string> replay(const Description& description, const Anatomy& anatomy, const Edit& edit);

}  // namespace gavel::spec
