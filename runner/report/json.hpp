#pragma once

#include <iosfwd>

#include "runner/model/results.hpp"

namespace gavel {

// The results format of docs/results.md.
void write_json_report(std::ostream& out, const Results& results);

}  // namespace gavel
