#include "runner/base/temp_folder.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <atomic>
#include <random>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/locked_folder.hpp"

namespace gavel {
namespace {

fs::path work_parent() {
  fs::path temporary = environment_path("TMPDIR", "/tmp");
  struct statvfs status{};
  if (statvfs(temporary.c_str(), &status) != 0 || (status.f_flag & ST_NOEXEC) == 0) return temporary;
  fs::create_directories(cache_folder());
  return cache_folder();
}

fs::path new_work_path() {
  const fs::path parent = work_parent();
  remove_abandoned(parent, kWorkFolderPrefix);
  std::error_code error;
  const fs::path real = fs::canonical(parent, error);
  if (error) throw JudgeError("cannot make a work folder in " + parent.string() + ": " + error.message());
  return real / fmt::format("{}{:08x}", kWorkFolderPrefix, std::random_device()());
}

fs::path unused_path() {
  static std::atomic<std::uint64_t> counter;
  // A program's path lies on its stack, so with a longer one every address there would differ.
  constexpr std::uint64_t kFirst = 100'000'000;
  return work_folder() / std::to_string(kFirst + counter++);
}

}  // namespace

const fs::path& work_folder() {
  static const LockedFolder folder(new_work_path(), fs::perms::owner_all);
  return folder.path();
}

TempFolder::TempFolder() : path_(unused_path()) {
  if (mkdir(path_.c_str(), 0700) != 0) throw_errno("cannot make the folder " + path_.string());
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

Fd buffer_file(Bytes size) {
  if (size <= mib(64)) return memory_file();
  const fs::path path = unused_path();
  Fd file = create_file(path);
  fs::remove(path);
  return file;
}

}  // namespace gavel
