#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runner/base/files.hpp"

// The files of a program, in memory.
namespace gavel {

struct SourceFile {
  std::string name;  // relative, as its author gave it
  std::string content;
  bool executable = false;
  Bytes left_out;  // after `content`; see take_snapshot()
};

inline constexpr Bytes kLargestProgram = mib(32);

// A file, or the files of a folder. Throws an InputError if they exceed kLargestProgram.
std::vector<SourceFile> read_source_files(const fs::path& path);

// A program as it was at one moment. It is what gets built, hashed and shown, whatever becomes of the files later.
struct Snapshot {
  std::vector<SourceFile> files;
  Bytes size;         // known also if the files are too large to be read
  std::string fault;  // why there are no files
};
// Of a program that is larger than `limit`, and so will not be built, it keeps only enough to show.
std::shared_ptr<const Snapshot> take_snapshot(const fs::path& path, Bytes limit = kLargestProgram);

// The text that decode_text() gives, unless the file names its own encoding to its interpreter.
std::string decode_source(std::string_view bytes, const std::string& encoding);

}  // namespace gavel
