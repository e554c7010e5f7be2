#pragma once

#include "runner/cli/command.hpp"
#include "runner/intake/intake.hpp"

namespace gavel::cli {

// Shows who and what was recognised: on stdout, and as JSON where --json says.
void write_dry_run(const Invocation& invocation, const Collected& collected);

}  // namespace gavel::cli
