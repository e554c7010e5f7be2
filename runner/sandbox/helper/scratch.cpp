#include "runner/sandbox/helper/scratch.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <memory>
#include <string_view>

#include "runner/base/fd.hpp"

namespace gavel {
namespace {

constexpr int kDeepest = 32;

struct CloseFolder {
  void operator()(DIR* folder) const { closedir(folder); }
};

// Calls visit(folder descriptor, name, status) for each entry beneath. Returns false as soon as that does, or when the
// folders go too deep.
template <typename Visit>
bool walk(int parent, const char* name, int depth, Visit& visit) {
  if (depth > kDeepest) return false;
  const int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  const std::unique_ptr<DIR, CloseFolder> folder(descriptor < 0 ? nullptr : fdopendir(descriptor));
  while (const dirent* entry = folder ? readdir(folder.get()) : nullptr) {
    const std::string_view entry_name = entry->d_name;
    struct stat status{};
    if (entry_name == "." || entry_name == "..") continue;
    if (fstatat(descriptor, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    if (!visit(descriptor, entry->d_name, status)) return false;
    if (S_ISDIR(status.st_mode) && !walk(descriptor, entry->d_name, depth + 1, visit)) return false;
  }
  return true;
}

}  // namespace

bool folder_exceeds(const std::string& folder, Bytes limit) {
  Bytes total;
  auto add = [&](int, const char*, const struct stat& status) {
    total = total + std::max(Bytes{static_cast<std::uint64_t>(status.st_size)}, kib(4));
    return total <= limit;
  };
  return !walk(AT_FDCWD, folder.c_str(), 0, add);
}

bool disk_has_no_room(const std::string& folder) {
  struct statvfs disk{};
  if (statvfs(folder.c_str(), &disk) != 0) return false;
  const Bytes room{(geteuid() == 0 ? disk.f_bfree : disk.f_bavail) * disk.f_frsize};
  // A file system that does not count one of the two reports a total of 0.
  return (disk.f_blocks > 0 && room < kib(64)) || (disk.f_files > 0 && disk.f_favail == 0);
}

void make_files_executable(const std::string& folder) {
  auto mark = [](int parent, const char* name, const struct stat& status) {
    if (S_ISREG(status.st_mode) && (status.st_mode & S_IXUSR) == 0) {
      const Fd file(openat(parent, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
      if (file) fchmod(file.get(), S_IRWXU);
    }
    return true;
  };
  walk(AT_FDCWD, folder.c_str(), 0, mark);
}

}  // namespace gavel
