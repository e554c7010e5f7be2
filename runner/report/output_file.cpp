#include "runner/report/output_file.hpp"

#include <cerrno>
#include <fstream>
#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/report/watched_stream.hpp"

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

[[noreturn]] void refuse(const fs::path& path) {
  throw InputError(path.string() + ": cannot write: " + errno_text(errno));
}

// Only trying shows a read-only or unusual file system.
void probe(const fs::path& temporary, const fs::path& shown) {
  if (!std::ofstream(temporary)) refuse(shown);
  fs::remove(temporary);
}

void write_stream(const fs::path& file, const fs::path& shown, const std::function<void(std::ostream&)>& write) {
  std::ofstream out(file, std::ios::binary);
  if (!out) throw_errno(shown.string() + ": cannot write");
  WatchedStream watched(out);
  write(out);
  if (const int error = watched.flush()) throw JudgeError(shown.string() + ": cannot write: " + errno_text(error));
  out.close();
  if (!out) throw_errno(shown.string() + ": cannot write");
}

}  // namespace

void require_writable(const fs::path& path) {
  if (path == "-" || is_stream(path)) return;
  if (is_folder(path) || !path.has_filename()) throw InputError(path.string() + ": a folder, where a file is needed");
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) refuse(path);
  probe(temporary_beside(real_target(path)), path);
}

void require_writable_folder(const fs::path& folder) {
  if (folder.empty() || folder == "-") throw InputError("'" + folder.string() + "' cannot stand for a folder");
  fs::path nearest = real_target(folder);
  std::error_code ignored;
  while (!fs::exists(fs::symlink_status(nearest, ignored)) && nearest.has_relative_path())
    nearest = nearest.parent_path();
  if (!is_folder(nearest)) throw InputError(folder.string() + ": " + nearest.string() + " is not a folder");
  probe(temporary_beside(nearest / "page"), folder);
}

void make_report_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw JudgeError(folder.string() + ": cannot make the folder: " + error.message());
}

fs::path destination_of(const fs::path& path) {
  if (path == "-" || path == "/dev/stdout" || path == "/dev/fd/1") return "-";
  const fs::path real = real_target(path);
  return real.has_filename() ? real : real.parent_path();
}

void write_report(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  if (path == "-") return write(std::cout);
  if (is_stream(path)) return write_stream(path, path, write);
  const fs::path target = real_target(path);
  const fs::path temporary = temporary_beside(target);
  remove_if_cut_short(temporary.c_str());
  try {
    write_stream(temporary, path, write);
    if (fsync(open_file(temporary).get()) != 0) throw_errno(path.string() + ": cannot write");
    if (is_file(target)) fs::permissions(temporary, fs::status(target).permissions());
    fs::rename(temporary, target);
    remove_if_cut_short(nullptr);
  } catch (...) {
    std::error_code ignored;
    fs::remove(temporary, ignored);
    remove_if_cut_short(nullptr);
    throw;
  }
}

}  // namespace gavel
