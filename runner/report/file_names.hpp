#pragma once

#include "runner/model/standings.hpp"

namespace gavel {

// A name for each contestant's file or folder, which is safe on any system, and is none of `taken`.
std::vector<std::string> file_names(const std::vector<Standing>& standings, const std::string& extension,
                                    const std::vector<std::string>& taken = {});

}  // namespace gavel
