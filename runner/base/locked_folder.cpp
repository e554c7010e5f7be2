#include "runner/base/locked_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>

#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/log.hpp"

namespace gavel {
namespace {

// A file, since on a network disk a folder's own lock is known only to one machine.
constexpr const char* kLock = "lock";
constexpr const char* kOutbox = "outbox";

// These run in destructors, so they do not throw.
fs::file_type type_of(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type();
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code stop;
  for (fs::directory_iterator entry(folder, stop), end; !stop && entry != end; entry.increment(stop))
    entries.push_back(entry->path());
  return entries;
}

// Returns whether all went.
bool empty_outbox(const fs::path& folder) {
  if (type_of(folder / kOutbox) != fs::file_type::directory) return true;
  for (const fs::path& entry : entries_of(folder / kOutbox)) {
    const fs::path place = folder.parent_path() / entry.filename();
    std::error_code ignored;
    if (type_of(place) == fs::file_type::not_found) fs::rename(entry, place, ignored);
  }
  return rmdir((folder / kOutbox).c_str()) == 0;
}

// The lock goes last, so that the next gavel finishes a removal that is cut short.
void remove_locked(const fs::path& folder, Fd lock) {
  empty_outbox(folder);
  std::error_code ignored;
  for (const fs::path& entry : entries_of(folder)) {
    if (entry.filename() != kLock) fs::remove_all(entry, ignored);
  }
  fs::remove(folder / kLock, ignored);
  lock.close();
  rmdir(folder.c_str());
}

Fd open_lock(const fs::path& folder, int flags) {
  return Fd(open((folder / kLock).c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC | flags, 0666));
}

// Its last holder may have removed it since it was opened.
bool is_still_there(const Fd& lock, const fs::path& folder) {
  struct stat opened{};
  struct stat named{};
  return fstat(lock.get(), &opened) == 0 && lstat((folder / kLock).c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

// Not open if another has it. On a file system without locks, gavel goes on without one.
Fd try_lock(const fs::path& folder) {
  const fs::file_type type = type_of(folder);
  if (type == fs::file_type::not_found) return {};
  if (type != fs::file_type::directory) throw JudgeError(folder.string() + " is in the way");
  Fd lock = open_lock(folder, O_CREAT);
  if (!lock && errno != ENOENT) throw_errno("cannot lock " + folder.string());
  if (!lock || (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)) return {};
  return is_still_there(lock, folder) ? std::move(lock) : Fd();
}

}  // namespace

LockedFolder::LockedFolder(fs::path path, fs::perms permissions) : path_(std::move(path)) {
  constexpr int kPauseMilliseconds = 10;
  constexpr int kPausesBeforeNote = 50;
  constexpr int kMostRemovals = 100;
  for (int pauses = 0, removals = 0; removals < kMostRemovals;) {
    const bool is_new = mkdir(path_.c_str(), static_cast<mode_t>(permissions)) == 0;
    if (!is_new && errno != EEXIST) throw_errno("cannot write in " + path_.parent_path().string());
    lock_ = try_lock(path_);
    if (lock_ && is_new) return;
    if (lock_) {
      remove_locked(path_, std::move(lock_));
      ++removals;
    } else {
      if (++pauses == kPausesBeforeNote)
        log_note("waiting for another gavel that writes in " + path_.parent_path().string());
      wait_readable(-1, kPauseMilliseconds);
    }
  }
  throw JudgeError("cannot remove " + path_.string() + ", which an earlier gavel left");
}

LockedFolder::~LockedFolder() { remove_locked(path_, std::move(lock_)); }

void LockedFolder::move_out(const fs::path& inner) const {
  fs::rename(inner, path_ / kOutbox);
  if (!empty_outbox(path_)) throw JudgeError("cannot move all the new files into " + path_.parent_path().string());
}

void remove_abandoned(const fs::path& parent, std::string_view prefix) {
  for (const fs::path& folder : entries_of(parent)) {
    struct stat status{};
    if (!folder.filename().native().starts_with(prefix) || lstat(folder.c_str(), &status) != 0 ||
        !S_ISDIR(status.st_mode) || status.st_uid != geteuid()) {
      continue;
    }
    Fd lock = open_lock(folder, 0);
    if (!lock) {
      rmdir(folder.c_str());  // if its maker is alive, it makes it again
    } else if (flock(lock.get(), LOCK_EX | LOCK_NB) == 0 && is_still_there(lock, folder)) {
      remove_locked(folder, std::move(lock));
    }
  }
}

}  // namespace gavel
