#pragma once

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
};

inline constexpr Bytes kLargestProgram = mib(32);

// A file, or the files of a folder. Throws an InputError if they exceed kLargestProgram.
std::vector<SourceFile> read_source_files(const fs::path& path);

// As UTF-8 without a byte-order mark, where its encoding can be told.
std::string decode_source(std::string_view bytes, const std::string& fallback_encoding, bool any_bytes);

}  // namespace gavel
