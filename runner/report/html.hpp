#pragma once

#include <iosfwd>

#include "runner/model/results.hpp"

namespace gavel {

// The teacher's report, as one page that needs no other file. It reads the submissions' source files.
void write_html_report(std::ostream& out, const Results& results);

// The ranking alone, to project: no source, no test and no reason.
void write_scoreboard_page(std::ostream& out, const Results& results);

}  // namespace gavel
