#pragma once

#include "runner/engine/grade.hpp"

namespace gavel::cli {

// Shows who and what was recognised: on stdout, and as JSON in that file, unless its name is empty.
void write_dry_run(const DryRun& found, const fs::path& json);

}  // namespace gavel::cli
