#include "runner/program/build/stdlib_cache.hpp"

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"

namespace gavel {
namespace {

constexpr const char* kWarmFolder = ".warm";
constexpr CompileLimits kWarmUpLimits{.time = Seconds(1800), .memory = mib(4096), .disk = mib(1024)};

std::string warm_up_key(const CompileJob& job, std::size_t step) {
  return Fingerprint()
      .add(job.toolchain.identity)
      .add(job.language.environment)
      .add(job.language.warm_up[step])
      .finish();
}

// Small files are the toolchain's bookkeeping, which it may rewrite. Large ones it only reads, through a link.
void seed_from(const fs::path& warm, const fs::path& folder) {
  fs::create_directory(folder);
  std::error_code gone;  // the cache may be cleared at any time, and a file that is missing is only made again
  for (const auto& entry : fs::directory_iterator(warm, gone)) {
    const fs::path target = folder / entry.path().filename();
    if (entry.is_directory(gone)) {
      seed_from(entry.path(), target);
    } else if (entry.file_size(gone) < kib(1).count) {
      fs::copy_file(entry.path(), target, gone);
    } else {
      fs::create_symlink(entry.path(), target, gone);
    }
  }
}

}  // namespace

Outcome WarmUps::compile(Box& box, CompileJob job) {
  const std::size_t last = job.language.warm_up.size() - 1;
  std::size_t step = last;
  while (step > 0 && !cache_.find_folder(warm_up_key(job, step))) --step;
  for (;; ++step) {
    const fs::path warm = prepare(box, job, step);
    job.also_readable = {warm};
    seed_from(warm, job.folder / kWarmFolder);
    Outcome outcome = compile_and_link(box, job);
    fs::remove_all(job.folder / kWarmFolder);
    if (!outcome.exited_with(0) && !is_folder(warm)) throw MachineTrouble("the cache was cleared during the build");
    if (step == last || (outcome.stopped_by != Limit::cpu && outcome.stopped_by != Limit::wall)) return outcome;
  }
}

fs::path WarmUps::prepare(Box& box, const CompileJob& job, std::size_t step) {
  const std::string key = warm_up_key(job, step);
  if (auto cached = cache_.find_folder(key)) return *cached;
  const std::lock_guard lock(mutex_);
  if (auto cached = cache_.find_folder(key)) return *cached;
  if (const auto kept = uncached_.find(key); kept != uncached_.end()) return kept->second.path() / kWarmFolder;

  log_note("compiling the standard library of " + job.language.name + ", once for all later builds");
  TempFolder folder;
  fs::path warm = folder.path() / kWarmFolder;
  fs::create_directory(warm);
  const CompileJob warm_up{
      .language = job.language, .toolchain = job.toolchain, .folder = folder.path(), .limits = kWarmUpLimits};
  const Outcome outcome = run_toolchain(box, warm_up, job.language.warm_up[step], {});
  if (!outcome.exited()) {
    throw JudgeError("the toolchain for " + job.language.name +
                     " cannot compile its standard library: " + explain_build_failure(outcome, kWarmUpLimits));
  }
  if (outcome.exit_code == 0) {
    cache_.save_folder(key, warm);
    if (auto cached = cache_.find_folder(key)) return *cached;
  } else {
    log_debug("the warm-up failed: " + explain_build_failure(outcome, kWarmUpLimits));
  }
  uncached_.emplace(key, std::move(folder));
  return warm;
}

}  // namespace gavel
