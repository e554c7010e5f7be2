#pragma once

#include "runner/model/evidence.hpp"
#include "runner/report/style.hpp"

namespace gavel {

// A test's input, the output beside the answer, and stderr. Together they are cut to fit the terminal.
// Unless the two were `compared`, the answer is only one of several.
std::string evidence_block(const Evidence& evidence, bool compared, const Style& style);

// A heading, and under it as many of the first lines of a compiler's log as fit the terminal.
std::string log_block(std::string_view heading, std::string_view text, const Style& style);

}  // namespace gavel
