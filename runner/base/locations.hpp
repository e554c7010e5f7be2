#pragma once

#include "runner/base/files.hpp"

// Where gavel's own files are. The program finds them relative to itself, so a build or an installation can be moved.
namespace gavel {

// share/gavel: the language table and the built-in problems.
const fs::path& data_folder();

fs::path helper_program();
inline fs::path warm_library() { return helper_program().replace_filename("gavel-warm.so"); }

// $XDG_CACHE_HOME/gavel and $XDG_CONFIG_HOME/gavel. They may not exist.
fs::path cache_folder();
fs::path config_folder();

// The variable's value if that is an absolute path, else `fallback`.
fs::path environment_path(const char* variable, const fs::path& fallback);

}  // namespace gavel
