#pragma once

#include "runner/base/files.hpp"

namespace gavel {

// A folder that one gavel at a time has, and that goes with this value. The kernel drops the lock of a gavel that is
// killed, and by that the next one knows to remove what it left.
class LockedFolder {
 public:
  // Waits while another has it. Throws a JudgeError.
  LockedFolder(fs::path path, fs::perms permissions);
  LockedFolder(const LockedFolder&) = delete;
  LockedFolder& operator=(const LockedFolder&) = delete;
  ~LockedFolder();

  const fs::path& path() const { return path_; }

  // Moves the entries of `inner`, a folder in this one, to beside this one. If a kill cuts that short, whoever removes
  // this folder finishes it. Nothing is replaced.
  void move_out(const fs::path& inner) const;

 private:
  fs::path path_;
  Fd lock_;
};

// Removes the user's locked folders in `parent` whose names start so, and that no gavel has any more. It does not fail.
void remove_abandoned(const fs::path& parent, std::string_view prefix);

}  // namespace gavel
