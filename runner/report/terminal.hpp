#pragma once

#include <iosfwd>

#include "runner/model/results.hpp"
#include "runner/report/style.hpp"

namespace gavel {

// A table for each problem, with the reason under each rejection; then, for several submissions, the scoreboard.
void write_terminal_report(std::ostream& out, const Results& results, const Style& style);

// These parts of it are in the screen for one submission too.

// "group1 20/20, group2 0/80", for the groups that hold tests.
std::string group_scores(const SubmissionResult& result);
// The cause, the hint and the notes.
std::string explanation_lines(const SubmissionResult& result, const Style& style, std::size_t indent);
// The files and the people that were not graded.
void write_leftovers(std::ostream& out, const Results& results, const Style& style);

}  // namespace gavel
