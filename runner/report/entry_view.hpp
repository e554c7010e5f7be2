#pragma once

#include "runner/report/standings.hpp"
#include "runner/report/template.hpp"

namespace gavel {

// A contestant sees nothing of a test that is not shared but its name, verdict, time, memory and brief reason.
enum class Reader { teacher, contestant };

// The values for entry.html. It reads the submissions' source files.
View entry_view(const Standing& standing, const Entry& entry, const ProblemSummary& problem, Reader reader);

// The entry's verdict and score, for a link to the element with the id `link`.
View cell_view(const Entry& entry, const std::string& link);

// "part" of "whole" as a number from 0 to 100, for a meter.
std::string percent(double part, double whole);

// Nothing if a problem has no greatest score.
std::optional<double> greatest_total(const Results& results);

}  // namespace gavel
