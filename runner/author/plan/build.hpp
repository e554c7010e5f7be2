#pragma once

#include "runner/judge/execute/runtime.hpp"

// Bringing a problem's data in line with its plan.
namespace gavel {

// Each list holds the names of tests, or the paths of other files, beneath the data's folder.
struct DataChanges {
  std::vector<std::string> made;       // they were missing
  std::vector<std::string> remade;     // they were stale
  std::vector<std::string> removed;    // the plan no longer has them
  std::vector<std::string> hand_made;  // they are not what the plan makes, but gavel did not write them so
  std::size_t unchanged = 0;
};

// What it writes has passed the validators, and the checker has accepted its answer. Anything else is an InputError.
DataChanges build_data(const Runtime& runtime, const Problem& problem);

// What that would do to the files that gavel has made. It writes nothing.
DataChanges find_stale_data(const Runtime& runtime, const Problem& problem);

}  // namespace gavel
