#pragma once

#include "runner/base/files.hpp"

// Comparing paths as people type them, which need not exist.
namespace gavel {

// Absolute, and without links, dots or a final slash.
inline fs::path resolved(const fs::path& path) {
  const fs::path whole = fs::weakly_canonical(fs::absolute(path));
  return whole.has_filename() ? whole : whole.parent_path();
}

// Whether `path` is `folder` or lies beneath it. Nothing lies in an empty path, nor does one in anything.
inline bool lies_in(const fs::path& path, const fs::path& folder) {
  return !path.empty() && !folder.empty() && is_within(resolved(path), resolved(folder));
}

}  // namespace gavel
