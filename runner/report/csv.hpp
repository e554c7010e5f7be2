#pragma once

#include <iosfwd>

#include "runner/model/results.hpp"

namespace gavel {

// A gradebook: a row for each contestant, in order of name.
void write_csv_report(std::ostream& out, const Results& results);

// Printable, and never a formula. It is not quoted.
std::string as_text_cell(std::string_view bytes);

}  // namespace gavel
