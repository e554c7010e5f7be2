#pragma once

#include <iosfwd>

#include "runner/author/harden/hardening.hpp"
#include "runner/report/style.hpp"

// What `gavel harden` has found, for a terminal and as JSON.
namespace gavel::cli {

void write_hardening(std::ostream& out, const Problem& problem, const Hardening& found, const Style& style);
void write_hardening_json(std::ostream& out, const Problem& problem, const Hardening& found);

}  // namespace gavel::cli
