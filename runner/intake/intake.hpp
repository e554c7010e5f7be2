#pragma once

#include "runner/intake/submission.hpp"
#include "runner/language/language.hpp"

namespace gavel {

// Each source file that is named, or lies beneath a named folder, is one submission. Its contestant is the subfolder
// that it is in, or else its own name. With several problems, its path must name one of them.
Intake collect_submissions(const std::vector<fs::path>& paths, const std::vector<std::string>& problems,
                           const Languages& languages);

}  // namespace gavel
