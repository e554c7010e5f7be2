#pragma once

#include "runner/cli/command.hpp"

namespace gavel::cli {

// gavel(1) in roff: templates/gavel.1, filled in with the commands and the built-in problems.
std::string man_page(const std::vector<Subcommand>& commands, const std::string& version);

}  // namespace gavel::cli
