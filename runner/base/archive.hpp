#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/base/files.hpp"

// Unpacking zip, tar (plain, gz, bz2, xz, zst), 7z and rar files that nobody has vouched for.
namespace gavel {

struct ArchiveOptions {
  Bytes total_size = mib(4096);
  Bytes file_size = mib(4096);
  std::size_t entries = 200'000;
  std::size_t depth = 32;
  std::string encoding;     // of names that are not UTF-8; empty if they must tell
  bool keep_links = false;  // symbolic links to something in the archive; no other is ever made
  bool keep_going = false;  // list an entry that cannot be unpacked, rather than refuse the archive
};

struct SkippedEntry {
  std::string name;
  std::string reason;
};

struct Extracted {
  Bytes size;
  std::size_t entries = 0;
  std::vector<SkippedEntry> skipped;  // only with keep_going
};

// By its name alone: a Word file and a jar are zips too, but nobody means them to be unpacked.
bool is_archive_name(const fs::path& path);

// The file's name without ".zip", ".tar.gz" and the like.
std::string archive_stem(const fs::path& path);

// Unpacks into `folder`, which must be empty, and writes nothing outside it. Executable bits and the files'
// modification times are kept, and an entry whose name is taken becomes "x (2).cpp". An archive that is damaged,
// encrypted or past a limit is an InputError that reads
// "<archive>: <cause>", and what was unpacked until then stays.
Extracted extract_archive(const fs::path& archive, const fs::path& folder, const ArchiveOptions& options = {});

// A file name as UTF-8: see decode_text(). Bytes that are to be kept are escaped.
std::string decode_name(std::string_view name, const std::string& encoding);

}  // namespace gavel
