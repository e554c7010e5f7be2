#pragma once

#include <iosfwd>

#include "runner/engine/stress.hpp"
#include "runner/report/style.hpp"

namespace gavel::cli {

void write_finding(std::ostream& out, const StressResult& result, const StressFinding& finding, const Style& style);

// What a search without a finding has covered.
void write_coverage(std::ostream& out, const StressResult& result, const Style& style);

}  // namespace gavel::cli
