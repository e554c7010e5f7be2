#pragma once

#include <span>

#include "runner/report/entry_view.hpp"

namespace gavel {

// The values for evidence.html. The test must have evidence.
View evidence_view(const TestResult& test, Reader reader);

// The values for inputs.html: the whole inputs that the evidence of these people offers to this reader.
View inputs_view(std::span<const Standing> standings, Reader reader);

// "7\n8\n9", to stand beside the text.
std::string line_numbers(std::uint64_t first, std::string_view text);

}  // namespace gavel
