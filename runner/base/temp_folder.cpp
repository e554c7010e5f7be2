#include "runner/base/temp_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <array>
#include <atomic>
#include <cstdlib>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"

namespace gavel {
namespace {

// Made only once its folder is locked, so a sweep never takes a folder that is still being set up.
constexpr const char* kMarker = "in-use";

// On a network disk, a folder's lock is known only to its own machine.
std::string own_marker(const fs::path& parent) {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return is_on_local_disk(parent) ? kMarker : kMarker + std::string("-on-") + host.data();
}

void remove_tree(const fs::path& path) {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

// The marker goes last, so that the next sweep finishes a removal that is cut short.
void remove_work_folder(const fs::path& path) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(path, ignored)) {
    if (!entry.path().filename().native().starts_with(kMarker)) remove_tree(entry.path());
  }
  remove_tree(path);
}

Fd open_folder(const fs::path& path) { return Fd(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)); }

void sweep_abandoned(const fs::path& parent, const std::string& marker) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(parent, ignored)) {
    if (!entry.path().filename().native().starts_with(kWorkFolderPrefix)) continue;
    const Fd folder = open_folder(entry.path());
    struct stat status{};
    if (folder && fstatat(folder.get(), marker.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0 &&
        status.st_uid == geteuid() && flock(folder.get(), LOCK_EX | LOCK_NB) == 0) {
      remove_work_folder(entry.path());
    }
  }
}

fs::path work_parent() {
  fs::path temporary = environment_path("TMPDIR", "/tmp");
  struct statvfs status{};
  if (statvfs(temporary.c_str(), &status) != 0 || (status.f_flag & ST_NOEXEC) == 0) return temporary;
  fs::create_directories(cache_folder());
  return cache_folder();
}

struct WorkFolder {
  fs::path path;
  Fd lock;

  WorkFolder() {
    const fs::path parent = work_parent();
    const std::string marker = own_marker(parent);
    sweep_abandoned(parent, marker);
    std::string name = (parent / kWorkFolderPrefix).string() + "XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw_errno("cannot make a work folder in " + parent.string());
    path = fs::canonical(name);
    lock = open_folder(path);
    if (flock(lock.get(), LOCK_EX) == 0) Fd(openat(lock.get(), marker.c_str(), O_CREAT | O_CLOEXEC, 0600)).close();
  }
  ~WorkFolder() { remove_work_folder(path); }
};

fs::path unused_path() {
  static std::atomic<std::uint64_t> counter;
  // A program's path lies on its stack, so with a longer one every address there would differ.
  constexpr std::uint64_t kFirst = 100'000'000;
  return work_folder() / std::to_string(kFirst + counter++);
}

}  // namespace

const fs::path& work_folder() {
  static const WorkFolder folder;
  return folder.path;
}

TempFolder::TempFolder() : path_(unused_path()) {
  if (mkdir(path_.c_str(), 0700) != 0) throw_errno("cannot make the folder " + path_.string());
}

TempFolder::~TempFolder() {
  if (!path_.empty()) remove_tree(path_);
}

Fd buffer_file(Bytes size) {
  if (size <= mib(64)) return memory_file();
  const fs::path path = unused_path();
  Fd file = create_file(path);
  fs::remove(path);
  return file;
}

}  // namespace gavel
