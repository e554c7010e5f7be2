#pragma once

#include <map>
#include <mutex>

#include "runner/language/compile.hpp"
#include "runner/store/build_cache.hpp"

namespace gavel {

// Precompiled headers: one per compiler and flags, made only once enough compiles would use it.
class Headers {
 public:
  // The file in a header's folder that compilers are told to include.
  static constexpr const char* kFileName = "precompiled.h";

  explicit Headers(BuildCache& cache) : cache_(cache) {}

  // Announces a compile that could use the header with this key.
  void expect(const std::string& key);

  // The header's folder. The first caller for whom it pays makes it; meanwhile others get nothing, and compile as
  // usual.
  std::optional<fs::path> get(Box& box, const std::string& key, const Language& language, const Toolchain& toolchain);

  // For one that a compiler could not read.
  void discard(const std::string& key);

 private:
  struct Demand {
    std::size_t expected = 0;
    bool claimed = false;
  };

  bool claim(const std::string& key);

  BuildCache& cache_;
  std::mutex mutex_;
  std::map<std::string, Demand> demand_;
};

}  // namespace gavel
