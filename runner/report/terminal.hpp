#pragma once

#include <iosfwd>

#include "runner/model/results.hpp"
#include "runner/report/style.hpp"

namespace gavel {

// A table for each problem, with the reason under each rejection; then, for several submissions, the scoreboard.
void write_terminal_report(std::ostream& out, const Results& results, const Style& style);

}  // namespace gavel
