#pragma once

#include <map>
#include <mutex>

#include "runner/program/build/compile.hpp"
#include "runner/store/build_cache.hpp"

namespace gavel {

// A toolchain that compiles its standard library on first use must not do so on a submission's time. The language's
// warm-up command does it once, and each build starts from what that left.
class WarmUps {
 public:
  explicit WarmUps(BuildCache& cache) : cache_(cache) {}

  // compile_and_link(), after the first warm-up. A build that runs out of time is tried again after the next.
  Outcome compile(Box& box, CompileJob job);

 private:
  // The folder that the command left, which is empty if it failed. Other threads wait while one makes it.
  fs::path prepare(Box& box, const CompileJob& job, std::size_t step);

  BuildCache& cache_;
  std::mutex mutex_;
  std::map<std::string, TempFolder> uncached_;
};

}  // namespace gavel
