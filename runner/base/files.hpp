#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "runner/base/fd.hpp"
#include "runner/base/units.hpp"

// Files by name. A file that cannot be read is an InputError; one that cannot be written is a JudgeError.
namespace gavel {

namespace fs = std::filesystem;

// Opens a regular file. Anything else is refused, since a pipe or a device could block or never end.
Fd open_file(const fs::path& path);

// Refuses a file that is larger than `limit` without reading it.
std::string read_file(const fs::path& path, Bytes limit);

// These create the file, or empty it first.
Fd create_file(const fs::path& path, bool executable = false);
void write_file(const fs::path& path, std::string_view content, bool executable = false);
void save_contents(int source, const fs::path& path);

// A folder's entries, in natural order.
std::vector<fs::path> list_folder(const fs::path& folder);

// Every file beneath a folder, in natural order. It follows links, and refuses a loop of them. Names that start with a
// dot are left out.
std::vector<fs::path> list_files(const fs::path& folder);

// Copies the files beneath `from` into `to`, over those of the same name.
void copy_files(const fs::path& from, const fs::path& to);

// The sizes of the entries beneath a folder that a program wrote; 0 for what is no file. It does not throw, and leaves
// out what it cannot reach.
std::vector<Bytes> sizes_beneath(const fs::path& folder);

void empty_folder(const fs::path& folder);

// These say no, and do not throw, when the path cannot be examined.
bool is_file(const fs::path& path);
bool is_folder(const fs::path& path);
bool is_executable(const fs::path& path);

// Whether the file system is of a kind that no other machine can have mounted too.
bool is_on_local_disk(const fs::path& path);

// Whether `path` is `folder` or lies beneath it. Both must be canonical.
bool is_within(const fs::path& path, const fs::path& folder);

// The last part of a path, also for "x/" and ".".
std::string own_name(const fs::path& path);

}  // namespace gavel
