#include "runner/program/languages/library_stamp.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <deque>
#include <set>

#include "runner/base/hash.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/log.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostListed = 200'000;
constexpr std::size_t kMostInstalled = 3'000;

void add_status(Fingerprint& hash, const std::string& path, const struct stat& status) {
  hash.add(path).add(fmt::format("{} {}.{}", status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec));
}

// Looks at the shallowest entries first. Returns whether it saw all.
bool add_tree(Fingerprint& hash, const std::string& root, std::size_t most) {
  std::deque<std::string> waiting{root};
  std::set<std::pair<dev_t, ino_t>> folders;  // links may form a loop
  bool whole = true;
  for (std::size_t found = 1; !waiting.empty(); waiting.pop_front()) {
    const std::string& path = waiting.front();
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) continue;
    if (S_ISREG(status.st_mode)) add_status(hash, path, status);
    if (!S_ISDIR(status.st_mode) || !folders.emplace(status.st_dev, status.st_ino).second) continue;
    hash.add(path);
    whole = whole && found < most;
    if (!whole) continue;
    throw_if_interrupted();
    std::set<std::string> entries;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(path, ignored)) {
      // These change when the library is only used, or looked at.
      if (entry.path().filename() != "__pycache__" && entry.path().filename() != ".git") entries.insert(entry.path());
    }
    found += entries.size();
    waiting.insert(waiting.end(), entries.begin(), entries.end());
  }
  return whole;
}

}  // namespace

std::string stamp_libraries(const std::vector<std::string>& listed, const std::vector<std::string>& installed,
                            const fs::path& toolchain_home) {
  Fingerprint hash;
  for (const std::string& path : listed) {
    const bool is_kernels =
        std::ranges::any_of(std::array{"/proc", "/sys", "/dev"}, [&](const char* top) { return is_within(path, top); });
    if (is_kernels || add_tree(hash, path, kMostListed)) continue;
    log_warning(fmt::format("{} holds over {} files, so gavel may miss a change there: gavel cache --clear forgets all",
                            path, kMostListed));
  }
  for (const std::string& path : installed) add_tree(hash, path, kMostInstalled);
  for (const std::string& record :
       std::vector<std::string>{"/etc/ld.so.cache", "/var/lib/dpkg/status", "/var/lib/rpm/rpmdb.sqlite",
                                "/var/lib/pacman/local", toolchain_home / "conda-meta"}) {
    struct stat status{};
    if (stat(record.c_str(), &status) == 0) add_status(hash, record, status);
  }
  return hash.finish();
}

}  // namespace gavel
