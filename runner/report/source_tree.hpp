#pragma once

#include "runner/model/results.hpp"

// The graded sources, laid out for JPlag and Dolos: PROBLEM/LANGUAGE/CONTESTANT/FILE, with Dolos's info.csv.
namespace gavel {

// Throws an InputError unless the folder is new, empty, or one that was written before.
void require_source_folder(const fs::path& folder);

void write_sources(const fs::path& folder, const Results& results);

}  // namespace gavel
