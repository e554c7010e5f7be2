#pragma once

#include <map>
#include <string>
#include <vector>

#include "runner/base/files.hpp"

namespace gavel {

// Where the files are that a C++ source names in `#include "..."`, if they are not beside the file that names them.
// All these paths must be canonical.
struct IncludePath {
  std::vector<fs::path> folders;
  std::vector<fs::path> allowed;            // no file outside these folders is read
  std::map<fs::path, std::string> made_up;  // files that count as being there, with their texts
  fs::path left_alone;                      // a header that the program will have beside it
};

// The source with each of those files in the place of its #include, so that it builds alone and anywhere. Any other
// #include is left to the compiler.
std::string with_includes_inlined(const fs::path& source, const IncludePath& path);

}  // namespace gavel
