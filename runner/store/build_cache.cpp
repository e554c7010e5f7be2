#include "runner/store/build_cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"
#include "runner/store/cache_folder.hpp"
#include "runner/store/fields.hpp"

namespace gavel {
namespace {

// A build is one file: the SHA-256 of the rest, then fields. They are the format's
// name, the log, and for each file its name, "x" or "-", and its content.
constexpr std::string_view kFormat = "gavel build 1";
constexpr std::size_t kHashLength = 64;
constexpr Bytes kLargestBuild = mib(32);
constexpr std::uint64_t kBuildsPerTrim = 256;

void mark_used(const fs::path& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

}  // namespace

BuildCache::~BuildCache() {
  remove_abandoned(root_, kDraftPrefix);
  if (added_ > 0) trim();
}

std::optional<std::string> BuildCache::restore(const std::string& key, const fs::path& folder) const {
  std::string entry;
  try {
    entry = read_file(build_path(key), kLargestBuild * 2);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
  const std::string_view packed = std::string_view(entry).substr(std::min(kHashLength, entry.size()));
  if (!entry.starts_with(sha256(packed))) return std::nullopt;
  const std::vector<std::string_view> fields = split_fields(packed);
  if (fields.size() % 3 != 2 || fields[0] != kFormat) return std::nullopt;
  for (std::size_t i = 2; i < fields.size(); i += 3) {
    const fs::path file = folder / fields[i];
    fs::create_directories(file.parent_path());
    write_file(file, fields[i + 2], fields[i + 1] == "x");
  }
  mark_used(build_path(key));
  return std::string(fields[1]);
}

void BuildCache::save(const std::string& key, const fs::path& folder, const std::string& log) {
  if (size_on_disk(folder) > kLargestBuild) return;
  add_entry(build_path(key), [&](const fs::path& path) {
    std::string packed;
    add_field(packed, kFormat);
    add_field(packed, log);
    for (const fs::path& file : list_files(folder)) {
      add_field(packed, file.lexically_relative(folder).native());
      add_field(packed, is_executable(file) ? "x" : "-");
      add_field(packed, read_file(file, kLargestBuild));
    }
    write_file(path, sha256(packed) + packed);
  });
}

std::optional<fs::path> BuildCache::find_folder(const std::string& key) const {
  if (!is_folder(folder_path(key))) return std::nullopt;
  mark_used(folder_path(key));
  return folder_path(key);
}

void BuildCache::save_folder(const std::string& key, const fs::path& folder) {
  add_entry(folder_path(key), [&](const fs::path& path) {
    std::error_code other_device;
    fs::rename(folder, path, other_device);
    if (other_device) copy_files(folder, path);
  });
  trim();
}

void BuildCache::remove_folder(const std::string& key) const { remove_from_cache(root_, folder_path(key)); }

std::size_t BuildCache::header_misses(const std::string& key) const {
  return size_on_disk(folder_path(key + ".misses")).count;
}

void BuildCache::count_header_miss(const std::string& key) {
  const std::string tally(header_misses(key) + 1, '|');
  add_entry(folder_path(key + ".misses"), [&](const fs::path& path) { write_file(path, tally); });
}

Fd BuildCache::find_file(const std::string& hash) const {
  try {
    Fd file = open_file(root_ / "files" / hash);
    if (sha256_of(file.get()) != hash) return {};
    mark_used(root_ / "files" / hash);
    return file;
  } catch (const std::runtime_error&) {
    return {};
  }
}

void BuildCache::save_file(const std::string& hash, int content) {
  add_entry(root_ / "files" / hash, [&](const fs::path& path) { save_contents(content, path); });
}

Fd BuildCache::find_made(const std::string& key) const {
  try {
    const fs::path pointer = root_ / "files" / ("made-" + key);
    const std::string hash = read_file(pointer, Bytes{64});
    mark_used(pointer);
    return hash.find('/') == std::string::npos ? find_file(hash) : Fd();
  } catch (const std::runtime_error&) {
    return {};
  }
}

void BuildCache::save_made(const std::string& key, std::string_view content) {
  const std::string hash = sha256(content);
  add_entry(root_ / "files" / hash, [&](const fs::path& path) { write_file(path, content); });
  add_entry(root_ / "files" / ("made-" + key), [&](const fs::path& path) { write_file(path, hash); });
}

void BuildCache::add_entry(const fs::path& path, const std::function<void(const fs::path&)>& write) {
  try {
    save_in_cache(root_, path, write);
  } catch (const std::runtime_error& error) {
    // Another gavel may have been first.
    if (!is_folder(path) && !warned_.exchange(true))
      log_warning(std::string("builds are not being cached: ") + error.what());
  }
  if (++added_ % kBuildsPerTrim == 0) trim();
}

void BuildCache::trim() const {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const char* kind : {"builds", "files", "headers"}) {
    for (const auto& entry : fs::directory_iterator(root_ / kind, ignored)) {
      entries.emplace_back(entry.last_write_time(ignored), entry.path());
    }
  }
  std::ranges::sort(entries, std::greater());
  Bytes kept;
  for (const auto& [used, path] : entries) {
    kept = kept + size_on_disk(path);
    if (kept > cap_) remove_from_cache(root_, path);
  }
}

}  // namespace gavel
