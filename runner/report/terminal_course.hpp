#pragma once

#include <iosfwd>

#include "runner/model/results.hpp"
#include "runner/report/style.hpp"

// The terminal report's sections on copies and marks. Each is left out if it is empty.
namespace gavel {

void write_copies(std::ostream& out, const Results& results, const Style& style);
void write_adjusted_marks(std::ostream& out, const Results& results, const Style& style);
void write_changes(std::ostream& out, const Results& results, const Style& style);
// If there are marks, it says so even when there is nothing to read.
void write_checklist(std::ostream& out, const Results& results, const Style& style);

}  // namespace gavel
