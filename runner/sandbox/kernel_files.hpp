#pragma once

#include <fcntl.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "runner/base/fd.hpp"

// The small files of /proc and /sys, which report no size and may vanish at any time.
namespace gavel {

// Empty if the file cannot be read.
inline std::string read_kernel_file(const std::string& path, int folder = AT_FDCWD) {
  const Fd file(openat(folder, path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  std::array<char, 4096> buffer;
  for (ssize_t count = 0; (count = read(file.get(), buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), count);
  }
  return text;
}

// The figure that follows the first `label` in such a file's text; 0 if there is none.
inline std::uint64_t number_after(const std::string& text, std::string_view label) {
  const std::size_t at = text.find(label);
  return at == text.npos ? 0 : std::strtoull(text.c_str() + at + label.size(), nullptr, 10);
}

// Whether the kernel refuses to reserve more memory than it has, touched or not.
inline bool overcommit_is_strict() {
  static const bool strict = read_kernel_file("/proc/sys/vm/overcommit_memory").starts_with('2');
  return strict;
}

inline bool write_kernel_file(const std::string& path, std::string_view text, int folder = AT_FDCWD) {
  const Fd file(openat(folder, path.c_str(), O_WRONLY | O_CLOEXEC));
  return file && write(file.get(), text.data(), text.size()) == static_cast<ssize_t>(text.size());
}

}  // namespace gavel
