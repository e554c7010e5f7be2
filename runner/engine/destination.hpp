#pragma once

#include <span>

#include "runner/base/output_file.hpp"
#include "runner/model/problem.hpp"
#include "runner/model/submission.hpp"

// Keeps a report from replacing a file that the user would miss. Each throws an InputError.
namespace gavel {

// Where an option says that a report should go.
struct Destination {
  std::string option;
  fs::path path;
};

// Refuses the path if it cannot be written, if it is one of the files that the command reads, or if a problem has a use
// for it. Otherwise only an empty file or an earlier report may be replaced.
void require_destination(const Destination& report, const std::vector<fs::path>& read,
                         std::span<const Problem> problems, const IsEarlier& is_earlier);

void require_no_submission(const Destination& report, const std::vector<Submission>& submissions);

}  // namespace gavel
