#include "runner/judge/cluster/run_id.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <random>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"
#include "runner/store/cache_folder.hpp"

namespace gavel::cluster {
namespace {

constexpr const char* kFolder = "cluster-runs";

fs::path rejudge_file(const fs::path& cache, const std::string& problem) {
  return cache / kFolder / ("rejudged-" + sha256(problem));
}

}  // namespace

std::string random_id() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}", source(), source());
}

RunId::RunId(const fs::path& cache, const std::string& command) : path_(cache / kFolder / sha256(command)) {
  try {
    make_cache_folder(cache);
    fs::create_directory(path_.parent_path());
    Fd file(open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    if (!file) throw_errno(path_.string());
    // Its last holder may have finished, and removed it, since it was opened.
    struct stat status{};
    if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 || fstat(file.get(), &status) != 0 || status.st_nlink == 0) return;
    const std::string kept = read_start(file.get(), Bytes{text_.size()});
    resumed_ = kept.size() == text_.size() && kept.find_first_not_of("0123456789abcdef") == kept.npos;
    if (resumed_) text_ = kept;
    lock_ = std::move(file);
  } catch (const std::runtime_error& error) {
    log_warning(std::string("this grading could not be resumed if it were cut short: ") + error.what());
  }
}

void RunId::keep() const {
  if (lock_ && pwrite(lock_.get(), text_.data(), text_.size(), 0) < 0) {
    log_warning("this grading could not be resumed if it were cut short: " + path_.string() + ": " + errno_text(errno));
  }
}

void RunId::forget() {
  if (lock_) unlink(path_.c_str());
  lock_.close();
}

std::string last_rejudge(const fs::path& cache, const std::string& problem) {
  const fs::path file = rejudge_file(cache, problem);
  return is_file(file) ? read_file(file, kib(1)) : "";
}

void note_rejudge(const fs::path& cache, const std::string& problem, const std::string& run) {
  try {
    save_in_cache(cache, rejudge_file(cache, problem), [&](const fs::path& path) { write_file(path, run); });
  } catch (const std::runtime_error& error) {
    log_warning(std::string("a later grading may get results from before this one: ") + error.what());
  }
}

}  // namespace gavel::cluster
