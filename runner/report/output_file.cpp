#include "runner/report/output_file.hpp"

#include <cerrno>
#include <fstream>
#include <iostream>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

// A terminal, a pipe or a device cannot be replaced by renaming.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || path.native().starts_with("/dev/std") || path.native().starts_with("/dev/fd/");
}

// Behind any link, so that the link stays.
fs::path real_target(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  return error ? path : real;
}

fs::path temporary_beside(const fs::path& target) {
  return target.parent_path() / (".gavel-" + std::to_string(getpid()) + ".tmp");
}

void write_stream(const fs::path& file, const fs::path& shown, const std::function<void(std::ostream&)>& write) {
  std::ofstream out(file, std::ios::binary);
  write(out);
  out.close();
  if (!out) throw_errno(shown.string() + ": cannot write");
}

}  // namespace

void require_writable(const fs::path& path) {
  if (path == "-" || is_stream(path)) return;
  if (is_folder(path) || !path.has_filename()) throw InputError(path.string() + ": a folder, where a file is needed");
  const fs::path temporary = temporary_beside(real_target(path));
  if ((is_file(path) && access(path.c_str(), W_OK) != 0) || !std::ofstream(temporary)) {
    throw InputError(path.string() + ": cannot write: " + errno_text(errno));
  }
  fs::remove(temporary);
}

void write_report(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  if (path == "-") return write(std::cout);
  if (is_stream(path)) return write_stream(path, path, write);
  const fs::path target = real_target(path);
  const fs::path temporary = temporary_beside(target);
  try {
    write_stream(temporary, path, write);
    if (fsync(open_file(temporary).get()) != 0) throw_errno(path.string() + ": cannot write");
    if (is_file(target)) fs::permissions(temporary, fs::status(target).permissions());
    fs::rename(temporary, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(temporary, ignored);
    throw;
  }
}

}  // namespace gavel
