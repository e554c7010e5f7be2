#pragma once

#include "runner/base/once_map.hpp"
#include "runner/program/build/compile.hpp"
#include "runner/store/build_cache.hpp"

namespace gavel {

// A JVM starts sooner from a class-data archive of the library's classes. Which classes it holds shifts the hash codes
// of a program's objects, so every run gets it, and gets the same one.
class ClassArchives {
 public:
  explicit ClassArchives(BuildCache& cache) : cache_(cache) {}

  // The file that the language's commands make, once for each toolchain. Empty if they make none. It is a checked copy,
  // so nothing that happens to the cache reaches a run.
  const fs::path& get(Box& box, const Language& language, const Toolchain& toolchain);

 private:
  BuildCache& cache_;
  TempFolder copies_;
  OnceMap<fs::path> files_;
};

}  // namespace gavel
