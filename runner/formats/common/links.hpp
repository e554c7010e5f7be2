#pragma once

#include "runner/model/problem.hpp"

// Links that lead out of a package. A package is not trusted, and gavel reads its files with the user's rights, so it
// follows none of them, but those to a header in the same repository. Each function throws an InputError that names
// the link.
namespace gavel {

// Refuses `path` if it is a link that leads out of `root`.
void refuse_escaping_link(const fs::path& path, const fs::path& root);

// The same for every link beneath `folder`.
void refuse_escaping_links(const fs::path& folder, const fs::path& root);

// The same for a whole package, before it is loaded. Links to files are let pass in the folders of its statement and
// attachments, where no loader looks unless it is told to. Returns those.
std::vector<fs::path> screen_links(const fs::path& folder);

// Refuses any of those links that the loaded problem's tests or programs would read.
void refuse_used_links(const Problem& problem, const std::vector<fs::path>& links);

}  // namespace gavel
