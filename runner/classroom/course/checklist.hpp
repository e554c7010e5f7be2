#pragma once

#include "runner/model/results.hpp"

namespace gavel {

// What to read before uploading these marks, the most pressing first. Those with one cause share a line.
std::vector<Concern> make_checklist(const Results& results);

}  // namespace gavel
