#include "runner/language/headers.hpp"

#include "runner/base/log.hpp"

namespace gavel {
namespace {

// Making the header costs about as much as it saves in this many compiles. Compiles of earlier runs count too, so one
// contestant who submits again and again gets it as well.
constexpr std::size_t kCompilesThatPay = 5;

constexpr CompileLimits kLimits{.time = Seconds(120), .disk = mib(1024)};

}  // namespace

void Headers::expect(const std::string& key) {
  const std::lock_guard lock(mutex_);
  ++demand_[key].expected;
}

bool Headers::claim(const std::string& key) {
  const std::lock_guard lock(mutex_);
  Demand& demand = demand_[key];
  if (demand.claimed) return false;
  demand.claimed = std::max<std::size_t>(demand.expected, 1) + cache_.header_misses(key) >= kCompilesThatPay;
  if (demand.claimed) return true;
  cache_.count_header_miss(key);
  if (demand.expected > 0) --demand.expected;
  return false;
}

std::optional<fs::path> Headers::get(Box& box, const std::string& key, const Language& language,
                                     const Toolchain& toolchain) {
  if (auto folder = cache_.find_folder(key)) return folder;
  if (!claim(key)) return std::nullopt;

  log_debug("precompiling <" + language.precompiled_header + ">");
  const TempFolder folder;
  write_file(folder.path() / kFileName, "#include <" + language.precompiled_header + ">\n");
  CompileJob job{.language = language,
                 .toolchain = toolchain,
                 .folder = folder.path(),
                 .sources = language.precompile_flags,
                 .output = std::string(kFileName) + ".gch",
                 .limits = kLimits};
  job.sources.emplace_back(kFileName);
  try {
    if (compile_once(box, job, {}).exited_with(0)) cache_.save_folder(key, folder.path());
  } catch (const std::runtime_error& error) {
    log_debug(std::string("no precompiled header: ") + error.what());
  }
  return cache_.find_folder(key);
}

void Headers::discard(const std::string& key) {
  const std::lock_guard lock(mutex_);
  demand_[key].claimed = true;
  cache_.remove_folder(key);
}

}  // namespace gavel
