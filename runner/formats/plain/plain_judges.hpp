#pragma once

#include "runner/model/problem.hpp"

// The checker and the interactor of a folder that has no file to name them.
namespace gavel {

// Takes a program with a usual name, such as checker.py, for the checker. Lists all that look like a checker or an
// interactor in PackageInfo::possible_judges.
void find_plain_checker(Problem& problem);
void find_plain_interactor(Problem& problem);

// The folder's programs with such a usual name, and whether it has any that looks like one.
std::vector<fs::path> usual_judges_in(const fs::path& folder);
bool has_possible_judge(const fs::path& folder);

// The user's word on which program it is, or that there is none. Each throws an InputError if it does not apply.
void choose_checker(Problem& problem, const std::optional<ProgramSpec>& checker);
void choose_interactor(Problem& problem, const std::optional<ProgramSpec>& interactor);

// Throws an InputError that says what to write, if a possible judge is neither a program of the problem nor one of the
// `solutions` that the user has named.
void require_known_judges(Problem& problem, const std::vector<fs::path>& solutions);

}  // namespace gavel
