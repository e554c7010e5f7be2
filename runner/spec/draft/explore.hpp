#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gavel::spec {

// More valid inputs, which show a draft what the given ones do not: where each range ends, and which rules hold. They
// are found by asking `is_valid` about inputs inside and just outside the draft, some hundreds of times. The same
// answers give the same inputs.
std::vector<std::string> explore(std::vector<std::string> inputs,
                                 const std::function<bool(const std::string&)>& is_valid);

}  // namespace gavel::spec
