#pragma once

#include "runner/classroom/intake/intake.hpp"
#include "runner/engine/prepare.hpp"
#include "runner/judge/cluster/cluster.hpp"

namespace gavel {

class ProgramScreen;

// Finds the submissions for these problems. See collect_submissions().
Collected collect(const std::vector<fs::path>& paths, std::span<const Problem> problems, const Languages& languages,
                  const std::string& encoding, Attempts attempts = Attempts::latest,
                  const std::vector<NamePattern>& patterns = {});

// The one program at this path, with the files that it would get in a grading. Where that would see several programs, a
// folder is taken as one.
Submission program_at(const fs::path& path, const Problem& problem, const Languages& languages,
                      const std::string& encoding = {});

// Throws an InputError that says why, if none was found in the paths of which this is the `first`.
void require_submissions(const Intake& intake, const fs::path& first, const std::string& advice = {});

// Grades each submission on its problem: on this machine, or through `cluster` if that is not null. A `screen`
// gets the tests and the verdict of a single submission as soon as they are known.
Results grade_submissions(const Engine& engine, std::span<const ReadyProblem> problems, const Intake& intake,
                          const GradeOptions& options, cluster::Client* cluster = nullptr,
                          ProgramScreen* screen = nullptr);

}  // namespace gavel
