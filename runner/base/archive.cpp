#include "runner/base/archive.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <climits>
#include <map>

#include "runner/base/archive_reader.hpp"
#include "runner/base/descriptors.hpp"
#include "runner/base/encoding.hpp"
#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr std::array<std::string_view, 11> kSuffixes = {".zip",    ".tar",     ".tar.gz", ".tgz", ".tar.bz2", ".tbz2",
                                                        ".tar.xz", ".tar.zst", ".txz",    ".7z",  ".rar"};

std::size_t suffix_length(const fs::path& path) {
  const std::string name = to_lower(path.filename().native());
  const auto* suffix = std::ranges::find_if(kSuffixes, [&](std::string_view end) { return name.ends_with(end); });
  return suffix == kSuffixes.end() ? 0 : suffix->size();
}

class Extraction {
 public:
  Extraction(const fs::path& archive, const fs::path& folder, const ArchiveOptions& options)
      : archive_(archive), folder_(fs::canonical(folder)), options_(options) {}

  Extracted run() {
    survey();
    ArchiveReader reader(archive_);
    while (const auto entry = reader.next()) {
      attempt(decode(entry->name), [&] { unpack(reader, *entry); });
    }
    make_links();
    return std::move(result_);
  }

 private:
  // Reads only the headers, so that an honest bomb is refused before anything is written.
  void survey() {
    ArchiveReader reader(archive_);
    Bytes size;
    std::size_t count = 0;
    std::string legacy_names;
    while (const auto entry = reader.next()) {
      if (entry->encrypted && !options_.keep_going) refuse("is encrypted; pack it again without a password");
      if (entry->size <= options_.file_size || !reader.skips_cheaply()) size = size + entry->size;
      check_totals(size, ++count);
      if (!is_utf8(entry->name)) legacy_names += entry->name + "\n";
    }
    // All the names together tell more than one does. A name of two characters is still too little for the detector.
    const bool is_named = !options_.encoding.empty() && options_.encoding != kNoEncoding;
    const std::string likely = touches_a_word(legacy_names) ? "" : kChinese;
    encoding_ = decode_text(legacy_names, is_named ? options_.encoding : likely).encoding;
  }

  [[noreturn]] void refuse(const std::string& cause) const { throw InputError(archive_.string() + ": " + cause); }

  void check_totals(Bytes size, std::size_t count) const {
    if (size > options_.total_size) refuse("unpacks to more than the limit of " + to_text(options_.total_size));
    if (count > options_.entries) refuse(fmt::format("holds more than the limit of {} entries", options_.entries));
  }

  void spend(Bytes size, std::size_t count) {
    throw_if_interrupted();
    result_.size = result_.size + size;
    result_.entries += count;
    check_totals(result_.size, result_.entries);
  }

  template <typename Step>
  void attempt(const std::string& name, Step step) {
    try {
      step();
    } catch (const BadEntry& bad) {
      if (!options_.keep_going) refuse(name + ": " + bad.what());
      result_.skipped.push_back({name, bad.what()});
    }
  }

  // Backslashes are looked for only afterwards: the second byte of a GBK character may be one.
  std::string decode(const std::string& name) const {
    std::vector<std::string> parts = split(name, '/');
    for (std::string& part : parts) part = decode_name(part, encoding_);
    return replace_all(join(parts, "/"), "\\", "/");
  }

  fs::path relative_path(const std::string& name) const {
    if (name.starts_with('/') || (name.size() > 2 && name.compare(1, 2, ":/") == 0))
      throw BadEntry("has an absolute path");
    fs::path path;
    std::size_t depth = 0;
    for (const std::string& part : split(name, '/')) {
      if (part == "..") throw BadEntry("has '..' in its path");
      if (part.empty() || part == ".") continue;
      if (++depth > options_.depth) throw BadEntry(fmt::format("lies deeper than the limit of {}", options_.depth));
      path /= part;
      if (part.size() > NAME_MAX || path.native().size() > PATH_MAX / 2) throw BadEntry("has too long a name");
    }
    return path;
  }

  void make_folders(const fs::path& relative) {
    if (is_folder(folder_ / relative)) return;
    make_folders(relative.parent_path());
    spend({}, 1);
    if (mkdir((folder_ / relative).c_str(), 0777) == 0) return;
    if (errno == EEXIST) throw BadEntry("needs a folder where the archive has a file");
    throw_errno("cannot make the folder " + (folder_ / relative).string());
  }

  fs::path unused_name(const fs::path& wanted) {
    fs::path name = wanted;
    while (fs::exists(folder_ / name)) {
      name.replace_filename(
          fmt::format("{} ({}){}", wanted.stem().native(), ++copies_[wanted] + 1, wanted.extension().native()));
      if (name.filename().native().size() > NAME_MAX) throw BadEntry("has the name of an earlier entry");
    }
    return name;
  }

  void unpack(ArchiveReader& reader, const ArchiveEntry& entry) {
    using enum ArchiveEntry::Kind;
    const std::string name = decode(entry.name);
    const fs::path path = relative_path(name);
    // Windows tools mark a folder only by a backslash at its end.
    if (entry.kind == folder || name.ends_with('/')) return make_folders(path);
    if (path.empty()) throw BadEntry("has no name");
    make_folders(path.parent_path());
    spend({}, 1);
    if (entry.kind == other) throw BadEntry("is not a regular file");
    if (entry.kind == symbolic_link) {
      if (!options_.keep_links) throw BadEntry("is a link, which is not followed");
      links_.emplace_back(path, decode(entry.target));
      return;
    }
    if (entry.encrypted) throw BadEntry("is encrypted; pack it again without a password");
    check_file_size(entry.size);
    const fs::path saved = unused_name(path);
    if (entry.kind == hard_link) {
      link_to_earlier(entry, saved);
    } else {
      write(reader, entry, folder_ / saved);
    }
  }

  void check_file_size(Bytes size) const {
    if (size > options_.file_size) throw BadEntry("is larger than the limit of " + to_text(options_.file_size));
  }

  void link_to_earlier(const ArchiveEntry& entry, const fs::path& path) {
    const fs::path original = folder_ / relative_path(decode(entry.target));
    if (!is_file(original)) throw BadEntry("is a link to something that is not in the archive");
    spend(Bytes{fs::file_size(original)}, 0);
    fs::copy_file(original, folder_ / path);
  }

  // Headers can lie, so the limits are applied to the bytes as well.
  void write(ArchiveReader& reader, const ArchiveEntry& entry, const fs::path& path) {
    const Fd file = create_file(path, entry.executable);
    try {
      Bytes size;
      for (std::string_view block = reader.read(); !block.empty(); block = reader.read()) {
        size.count += block.size();
        spend(Bytes{block.size()}, 0);
        check_file_size(size);
        write_all(file.get(), block);
      }
    } catch (const BadEntry&) {
      fs::remove(path);
      throw;
    }
    const std::array<timespec, 2> times = {{{.tv_nsec = UTIME_OMIT}, {.tv_sec = entry.modified}}};
    futimens(file.get(), times.data());
  }

  // Last, so that nothing is written through a link. Where one leads is known only once all exist.
  void make_links() {
    std::vector<fs::path> made;
    for (const auto& link : links_) {
      attempt(link.first, [&] {
        if (symlink(link.second.c_str(), (folder_ / link.first).c_str()) != 0)
          throw BadEntry("is a link that cannot be made: " + errno_text(errno));
        made.push_back(link.first);
      });
    }
    std::erase_if(made, [&](const fs::path& link) {
      std::error_code error;
      const fs::path target = fs::canonical(folder_ / link, error);
      return !error && is_within(target, folder_);
    });
    for (const fs::path& link : made) fs::remove(folder_ / link);
    for (const fs::path& link : made) {
      attempt(link, [] { throw BadEntry("is a link to something that is not in the archive"); });
    }
  }

  const fs::path& archive_;
  fs::path folder_;
  const ArchiveOptions& options_;
  std::string encoding_;  // of the names that are not UTF-8, if there are any
  std::map<fs::path, std::size_t> copies_;
  std::vector<std::pair<fs::path, std::string>> links_;
  Extracted result_;
};

}  // namespace

bool is_archive_name(const fs::path& path) { return suffix_length(path) > 0; }

std::string archive_stem(const fs::path& path) {
  const std::string name = path.filename();
  return name.substr(0, name.size() - suffix_length(path));
}

Extracted extract_archive(const fs::path& archive, const fs::path& folder, const ArchiveOptions& options) {
  fs::create_directories(folder);
  return Extraction(archive, folder, options).run();
}

std::string decode_name(std::string_view name, const std::string& encoding) {
  std::string text = decode_text(name, encoding).text;
  if (is_utf8(text) && (text == name || !contains(text, "/"))) return text;
  // Not \xNN, since a backslash separates the parts of a path.
  return replace_all(valid_utf8(replace_all(name, "\\", "%5C")), "\\x", "%");
}

}  // namespace gavel
