#pragma once

#include <iosfwd>

#include "runner/results/results.hpp"

namespace gavel {

// A gradebook: a row for each contestant, in order of name.
void write_csv_report(std::ostream& out, const Results& results);

}  // namespace gavel
