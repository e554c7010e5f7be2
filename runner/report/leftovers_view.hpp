#pragma once

#include "runner/model/standings.hpp"
#include "runner/report/template.hpp"

namespace gavel {

// A contestant's files that were not graded, as the list "files". Each is named from the contestant's own folder.
void add_ungraded_files(View& view, const Standing& standing, const Results& results);

// Who handed in nothing, by problem, and the files that were not graded, by contestant.
void add_leftovers(View& view, const Results& results, const std::vector<Standing>& standings);

}  // namespace gavel
