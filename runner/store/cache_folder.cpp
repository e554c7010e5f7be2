#include "runner/store/cache_folder.hpp"

#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/temp_folder.hpp"
#include "runner/store/result_store.hpp"

namespace gavel {

void make_cache_folder(const fs::path& cache) {
  if (fs::create_directories(cache)) fs::permissions(cache, fs::perms::owner_all);
}

// The drafts lie at the top, where there is little else to look through.
void save_in_cache(const fs::path& cache, const fs::path& entry, const Maker& make) {
  make_cache_folder(cache);
  Draft(cache / entry.filename()).replace(entry, make);
}

void remove_from_cache(const fs::path& cache, const fs::path& entry) {
  std::error_code ignored;
  // A file needs no draft, for which a full disk has no room.
  if (fs::remove(entry, ignored) || !is_folder(entry)) return;
  try {
    Draft(cache / entry.filename()).remove(entry);
  } catch (const std::runtime_error&) {
    fs::remove_all(entry, ignored);
  } catch (const Interrupted&) {
    return;  // destructors call this; the entry stays whole
  }
}

Bytes size_on_disk(const fs::path& path) {
  std::error_code error;
  Bytes total;
  for (fs::directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error))
    total = total + size_on_disk(entry->path());
  const std::uintmax_t size = fs::file_size(path, error);
  return error ? total : Bytes{size};
}

void clear_cache(const fs::path& cache) {
  if (!is_folder(cache)) return;
  remove_abandoned(cache, kDraftPrefix);
  // A database that is open elsewhere must be emptied, not removed.
  const std::string database = ResultStore::kFileName;
  const bool emptied = is_file(cache / database) && ResultStore(cache).clear();
  for (const fs::path& entry : list_folder(cache)) {
    const std::string name = entry.filename();
    const bool in_use = emptied && (name == database || name.starts_with(database + "-"));
    if (in_use || name.starts_with(kWorkFolderPrefix) || name.starts_with(kDraftPrefix)) continue;
    remove_from_cache(cache, entry);
    if (fs::exists(entry) && access(cache.c_str(), W_OK) != 0) throw_errno("cannot remove " + entry.string());
  }
}

}  // namespace gavel
