#include "runner/author/plan/made_files.hpp"

#include <fstream>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/paths.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr const char* kLockHeading =
    "# The files that gavel made, and may make again: a hash of each, and of what it was made from.";

}  // namespace

MadeFiles::MadeFiles(const fs::path& problem_folder, Access access)
    : folder_(resolved(problem_folder)), lock_(folder_ / kLockFile) {
  if (access == kWrite) {
    fs::create_directories(lock_.parent_path());
    draft_.emplace(lock_);
  }
  entries_ = read_lock(folder_);
}

std::string MadeFiles::name_of(const fs::path& file) const {
  return (resolved(fs::absolute(file).parent_path()) / file.filename()).lexically_relative(folder_);
}

std::optional<MadeFiles::Entry> MadeFiles::find(const fs::path& file) const {
  std::optional<Entry> entry;
  {
    const std::string name = name_of(file);
    const std::lock_guard lock(mutex_);
    if (entries_.contains(name)) entry = entries_.at(name);
  }
  const bool is_unchanged =
      entry && is_file(file) && !fs::is_symlink(file) && sha256_of(open_file(file).get()) == entry->hash;
  return is_unchanged ? entry : std::nullopt;
}

std::vector<fs::path> MadeFiles::all() const {
  const std::lock_guard lock(mutex_);
  std::vector<fs::path> files;
  files.reserve(entries_.size());
  for (const auto& [name, entry] : entries_) files.push_back(folder_ / name);
  return files;
}

void MadeFiles::write(const fs::path& file, std::string_view content, const std::string& key) {
  const Entry entry{sha256(content), key};
  const std::string name = name_of(file);
  const std::lock_guard lock(mutex_);
  // The line first: after a kill, a file without one would pass for one made by hand.
  append_line(draft(), lock_, kLockHeading, entry.hash + " " + entry.key + " " + name);
  if (!holds(file, content)) draft().write(file, content);
  entries_[name] = entry;
}

void MadeFiles::forget(const fs::path& file) {
  if (find(file)) fs::remove(file);
  const std::string name = name_of(file);
  const std::lock_guard lock(mutex_);
  entries_.erase(name);
}

void MadeFiles::tidy() const {
  const std::lock_guard lock(mutex_);
  std::string text = std::string(kLockHeading) + "\n";
  for (const auto& [name, entry] : entries_) text += entry.hash + " " + entry.key + " " + name + "\n";
  if (is_file(lock_) && !holds(lock_, text)) draft().write(lock_, text);
}

bool holds(const fs::path& file, std::string_view content) {
  return is_file(file) && fs::file_size(file) == content.size() && read_whole(open_file(file).get()) == content;
}

void append_line(const Draft& draft, const fs::path& file, const std::string& heading, const std::string& line) {
  // It may be a broken link, which leads anywhere.
  if (!is_file(file) || fs::is_empty(file)) draft.write(file, heading + "\n");
  if (const std::string mark = read_start(open_file(file).get(), Bytes{2}); mark == "\xFF\xFE" || mark == "\xFE\xFF")
    draft.write(file, decode_marked(read_whole(open_file(file).get())));
  std::fstream out(file, std::ios::in | std::ios::out | std::ios::app | std::ios::ate | std::ios::binary);
  const bool ends_open = out.tellg() > 0 && out.seekg(-1, std::ios::end).get() != '\n';
  out.seekp(0, std::ios::end) << (ends_open ? "\n" : "") + line + "\n";
  if (!out.flush()) throw_errno("cannot write " + file.string());
}

}  // namespace gavel
