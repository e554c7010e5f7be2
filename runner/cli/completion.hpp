#pragma once

#include "runner/cli/command.hpp"

namespace gavel::cli {

// templates/gavel.bash, filled in with the commands and the built-in problems.
std::string bash_completion(const std::vector<Subcommand>& commands);

}  // namespace gavel::cli
