#pragma once

#include "runner/base/files.hpp"

namespace gavel {

// A new, private folder that is removed with all it holds.
class TempFolder {
 public:
  // Beneath this process's work folder. No two ever get the same path.
  TempFolder();
  TempFolder(TempFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  TempFolder& operator=(TempFolder&& other) noexcept {
    std::swap(path_, other.path_);
    return *this;
  }
  ~TempFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

// The one folder that holds this process's temporary files: under $TMPDIR, or under the cache if programs cannot be
// executed there. It is made on first use and removed at exit. Making it removes those that killed gavels left behind.
const fs::path& work_folder();
inline constexpr std::string_view kWorkFolderPrefix = "gavel-work-";

// A nameless file that is to hold up to `size`: in memory if that is small, else in the work folder.
Fd buffer_file(Bytes size);

}  // namespace gavel
