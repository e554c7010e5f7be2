#pragma once

#include "runner/results/results.hpp"

namespace gavel {

// Writes a page for each contestant into the folder, which it makes if need be. A page holds no one else's work, and
// nothing of a test that is not shared. No page takes one of the file names in `taken`.
void write_feedback(const fs::path& folder, const Results& results, const std::vector<std::string>& taken = {});

}  // namespace gavel
