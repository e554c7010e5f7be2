#pragma once

#include "runner/base/files.hpp"

namespace gavel {

// Packs the files beneath `folder`, hidden ones too, with that folder as the archive's top.
void write_zip(const fs::path& folder, const fs::path& zip);

}  // namespace gavel
