#include "runner/store/cache_folder.hpp"

#include "runner/base/temp_folder.hpp"
#include "runner/store/result_store.hpp"

namespace gavel {

void make_cache_folder(const fs::path& cache) {
  if (fs::create_directories(cache)) fs::permissions(cache, fs::perms::owner_all);
}

Bytes size_on_disk(const fs::path& path) {
  std::error_code error;
  Bytes total;
  for (const auto& entry : fs::directory_iterator(path, error)) total = total + size_on_disk(entry.path());
  const std::uintmax_t size = fs::file_size(path, error);
  return error ? total : Bytes{size};
}

void clear_cache(const fs::path& cache) {
  if (!is_folder(cache)) return;
  // A database that is open elsewhere must be emptied, not removed.
  const std::string database = ResultStore::kFileName;
  const bool emptied = is_file(cache / database) && ResultStore(cache).clear();
  for (const fs::path& entry : list_folder(cache)) {
    const std::string name = entry.filename();
    const bool in_use = emptied && (name == database || name.starts_with(database + "-"));
    if (!in_use && !name.starts_with(kWorkFolderPrefix)) fs::remove_all(entry);
  }
}

}  // namespace gavel
