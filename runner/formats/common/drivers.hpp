#pragma once

#include "runner/base/yaml.hpp"
#include "runner/model/problem.hpp"

namespace gavel {

// Takes each subfolder for the driver of the language that it is named after.
void find_drivers(Task& task, const fs::path& folder);

// Says whether the drivers start processes. No format has a key for that, so unless `stated` is given, it goes by the
// calls in each driver's code, and adds a note for a driver that has one.
void set_driver_processes(Problem& problem, const Yaml& stated);

}  // namespace gavel
