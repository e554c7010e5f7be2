#pragma once

#include <string>

#include "runner/base/units.hpp"

// A run's writable folder, looked at while the run may be changing it.
namespace gavel {

// Each entry counts for at least a disk block, and folders nested absurdly deep count as too large.
bool folder_exceeds(const std::string& folder, Bytes limit);

// Whether the disk that holds the folder has no room, or no inode, left for this user.
bool disk_has_no_room(const std::string& folder);

void make_files_executable(const std::string& folder);

}  // namespace gavel
