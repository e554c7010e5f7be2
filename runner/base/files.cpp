#include "runner/base/files.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

void collect_files(const fs::path& folder, std::vector<fs::path>& ancestors, std::vector<fs::path>& files) {
  const fs::path real = fs::canonical(folder);
  if (std::ranges::find(ancestors, real) != ancestors.end()) {
    throw InputError(folder.string() + ": a link to a folder that contains it");
  }
  ancestors.push_back(real);
  for (const fs::path& entry : list_folder(folder)) {
    if (entry.filename().native().starts_with('.')) continue;
    if (is_folder(entry)) {
      collect_files(entry, ancestors, files);
    } else {
      files.push_back(entry);
    }
  }
  ancestors.pop_back();
}

// Runs a write, and puts the file's name in front of its error.
template <typename Write>
void naming(const fs::path& path, Write write) {
  try {
    write();
  } catch (const JudgeError& error) {
    throw JudgeError(path.string() + ": " + error.what());
  }
}

}  // namespace

Fd open_file(const fs::path& path) {
  throw_if_interrupted();
  Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0) throw InputError(path.string() + ": " + errno_text(errno));
  if (S_ISDIR(status.st_mode)) throw InputError(path.string() + ": a folder, where a file is needed");
  if (!S_ISREG(status.st_mode)) throw InputError(path.string() + ": not a regular file");
  return file;
}

std::string read_file(const fs::path& path, Bytes limit) {
  const Fd file = open_file(path);
  if (size_of(file.get()) > limit) throw InputError(path.string() + ": larger than the limit of " + to_text(limit));
  return read_whole(file.get());
}

Fd create_file(const fs::path& path, bool executable) {
  throw_if_interrupted();
  Fd file(open(path.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, executable ? 0777 : 0666));
  if (!file) throw_errno(path.string() + ": cannot write");
  return file;
}

void write_file(const fs::path& path, std::string_view content, bool executable) {
  const Fd file = create_file(path, executable);
  naming(path, [&] { write_all(file.get(), content); });
}

void save_contents(int source, const fs::path& path) {
  const Fd file = create_file(path);
  naming(path, [&] { copy_contents(source, file.get()); });
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  throw_if_interrupted();
  std::error_code error;
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder, error)) names.push_back(entry.path().filename());
  if (error) throw InputError(folder.string() + ": " + error.message());
  std::ranges::sort(names, natural_less);
  std::vector<fs::path> entries;
  entries.reserve(names.size());
  for (const std::string& name : names) entries.push_back(folder / name);
  return entries;
}

std::vector<fs::path> list_files(const fs::path& folder) {
  std::vector<fs::path> ancestors;
  std::vector<fs::path> files;
  collect_files(folder, ancestors, files);
  return files;
}

void copy_files(const fs::path& from, const fs::path& to) {
  for (const fs::path& file : list_files(from)) {
    const fs::path target = to / file.lexically_relative(from);
    fs::create_directories(target.parent_path());
    const Fd copy = create_file(target, is_executable(file));
    naming(target, [&] { copy_contents(open_file(file).get(), copy.get()); });
  }
}

std::vector<Bytes> sizes_beneath(const fs::path& folder) {
  std::vector<Bytes> sizes;
  std::error_code stop;
  for (fs::recursive_directory_iterator entry(folder, stop), end; !stop && entry != end; entry.increment(stop)) {
    std::error_code no_file;
    const std::uintmax_t size = entry->file_size(no_file);
    sizes.push_back({no_file ? 0 : size});
  }
  return sizes;
}

void empty_folder(const fs::path& folder) {
  for (const auto& entry : fs::directory_iterator(folder)) fs::remove_all(entry.path());
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_executable(const fs::path& path) { return is_file(path) && access(path.c_str(), X_OK) == 0; }

bool is_on_local_disk(const fs::path& path) {
  constexpr std::uint32_t kZfs = 0x2FC12FC1;
  constexpr std::uint32_t kBcachefs = 0xCA451A4E;
  constexpr std::array<std::uint32_t, 8> kLocal{
      EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC, TMPFS_MAGIC, OVERLAYFS_SUPER_MAGIC, kZfs,
      kBcachefs};
  struct statfs disk{};
  return statfs(path.c_str(), &disk) == 0 && std::ranges::count(kLocal, static_cast<std::uint32_t>(disk.f_type)) > 0;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::string own_name(const fs::path& path) {
  const fs::path full = fs::absolute(path).lexically_normal();
  return (full.has_filename() ? full : full.parent_path()).filename();
}

}  // namespace gavel
