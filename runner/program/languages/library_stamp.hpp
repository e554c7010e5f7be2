#pragma once

#include <string>
#include <vector>

#include "runner/base/files.hpp"

namespace gavel {

// A hash that changes when a header, module or library may have: it covers the names, sizes and change times of the
// files in these paths, and the records of the package managers. An installer's folder can be huge, and any
// installation shows at its top, so `installed` ones are followed less far than `listed` ones.
std::string stamp_libraries(const std::vector<std::string>& listed, const std::vector<std::string>& installed,
                            const fs::path& toolchain_home);

}  // namespace gavel
