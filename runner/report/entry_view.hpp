#pragma once

#include "runner/model/standings.hpp"
#include "runner/report/template.hpp"

namespace gavel {

// A contestant sees nothing of a test that is not shared but its name, verdict, time, memory and brief reason.
enum class Reader { teacher, contestant };

inline bool may_see(const TestResult& test, Reader reader) { return reader == Reader::teacher || test.shared; }

// The values for entry.html. It reads the submissions' source files.
View entry_view(const Standing& standing, const Entry& entry, const ProblemSummary& problem, const Results& results,
                Reader reader);

// The raw score, the penalty and the override, apart.
View mark_view(const Mark& mark, Reader reader);

// The name, and the id if that says anything more.
View person_view(const Standing& standing);

// The entry's verdict and score, for a link to the element with the id `link`.
View cell_view(const Entry& entry, const ProblemSummary& problem, const std::string& link);

// "Li%20Wei/1042/pusher": the same in every grading, and never that of anyone else.
std::string entry_anchor(const Standing& standing, const ProblemSummary& problem);

// "Division by zero", for Cause::kind.
std::string kind_in_words(const std::string& kind);

// "part" of "whole" as a number from 0 to 100, for a meter.
std::string percent(double part, double whole);

}  // namespace gavel
