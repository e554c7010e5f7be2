#pragma once

#include "runner/spec/language/model.hpp"

namespace gavel::spec {

// An input's answer, or nothing if there is none to be had.
using Answerer = std::function<std::optional<std::string>(const std::string& input)>;

// Moves one large number of the input to where the answer changes, and returns the input just before or just after
// that. A rounding error shows there, and hardly anywhere else. Nothing if the input has no such number, or no such
// place is found. It asks for about a hundred answers at most.
std::optional<std::string> at_edge(const Description& description, std::string input, const Answerer& answer_to,
                                   std::uint64_t seed);

}  // namespace gavel::spec
