#include "runner/base/output_file.hpp"

#include <cerrno>
#include <fstream>
#include <iostream>

#include "runner/base/draft.hpp"
#include "runner/base/error.hpp"
#include "runner/base/watched_stream.hpp"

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

[[noreturn]] void refuse(const fs::path& path) {
  throw InputError(path.string() + ": cannot write: " + errno_text(errno));
}

// Only trying shows a read-only or unusual file system.
void probe(const fs::path& target, const fs::path& shown) {
  try {
    const Draft trial(target);
  } catch (const JudgeError& error) {
    throw InputError(shown.string() + ": " + error.what());
  }
}

void write_stream(const fs::path& file, const fs::path& shown, const std::function<void(std::ostream&)>& write) {
  // /dev/stderr, say, may lead to a log that holds more.
  std::ofstream out(file, std::ios::binary | std::ios::app);
  if (!out) throw_errno(shown.string() + ": cannot write");
  WatchedStream watched(out);
  write(out);
  if (const int error = watched.flush()) throw JudgeError(shown.string() + ": cannot write: " + errno_text(error));
  out.close();
  if (!out) throw_errno(shown.string() + ": cannot write");
}

void write_through(const Draft& draft, const fs::path& path, const std::function<void(std::ostream&)>& write) {
  const fs::path target = real_target(path);
  draft.replace(target, [&](const fs::path& file) {
    write_stream(file, path, write);
    if (fsync(open_file(file).get()) != 0) throw_errno(path.string() + ": cannot write");
    if (is_file(target)) fs::permissions(file, fs::status(target).permissions());
  });
}

}  // namespace

void require_replaceable(const fs::path& path, const std::string& option, const IsEarlier& is_earlier) {
  if (path == "-" || is_stream(path) || !is_file(path) || fs::is_empty(path) || is_earlier(path)) return;
  throw InputError(path.string() + ": --" + option +
                   " would overwrite this file, which is no earlier report of that kind; name another, or delete it");
}

void require_writable(const fs::path& path) {
  if (path == "-" || is_stream(path)) return;
  if (is_folder(path) || !path.has_filename()) throw InputError(path.string() + ": a folder, where a file is needed");
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) refuse(path);
  probe(real_target(path), path);
}

void require_writable_folder(const fs::path& folder) {
  if (folder.empty() || folder == "-") throw InputError("'" + folder.string() + "' cannot stand for a folder");
  fs::path nearest = real_target(folder);
  std::error_code ignored;
  while (!fs::exists(fs::symlink_status(nearest, ignored)) && nearest.has_relative_path())
    nearest = nearest.parent_path();
  if (!is_folder(nearest)) throw InputError(folder.string() + ": " + nearest.string() + " is not a folder");
  probe(nearest / "trial", folder);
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
  write_through(Draft(real_target(path)), path, write);
}

void write_reports_into(const fs::path& folder, const std::vector<std::string>& names, const std::string& option,
                        const IsEarlier& is_earlier, const std::function<void(std::ostream&, std::size_t)>& write) {
  make_report_folder(folder);
  const Draft draft(folder / option);
  for (const std::string& name : names) require_replaceable(folder / name, option, is_earlier);
  for (std::size_t index = 0; index < names.size(); ++index) {
    const fs::path file = folder / names[index];
    const auto write_one = [&](std::ostream& out) { write(out, index); };
    is_stream(file) ? write_stream(file, file, write_one) : write_through(draft, file, write_one);
  }
}

}  // namespace gavel
