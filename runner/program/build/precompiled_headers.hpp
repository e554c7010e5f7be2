#pragma once

#include <map>
#include <mutex>

#include "runner/base/once_map.hpp"
#include "runner/program/build/compile.hpp"
#include "runner/store/build_cache.hpp"

namespace gavel {

// Work that many compiles share: a precompiled header.
struct HeadStart {
  std::string key;
  std::string text;  // the header's lines
};

// A header that a compile had to do without.
struct MissedHeader {
  HeadStart header;
  const Language* language = nullptr;
  const Toolchain* toolchain = nullptr;
};

// Makes each only once enough compiles would use it, and never from more of a source than its first includes.
class HeadStarts {
 public:
  explicit HeadStarts(BuildCache& cache) : cache_(cache) {}

  // Announces a compile that could use any of these. Each later one holds all of the one before it.
  void expect(const std::vector<HeadStart>& choices);

  // Whether another thread is making one of them, so that this compile had better come later.
  bool is_making(const std::vector<HeadStart>& choices);

  // compile_and_link(), with the best of them that exists. The first caller for whom one pays makes it; meanwhile
  // others do without. A compile that fails with one is repeated without it, and that decides.
  Outcome compile(Box& box, const CompileJob& job, std::vector<HeadStart> choices);

  // For the end of a command that built one program, which lies in `folder`. Returns the headers that its compiles
  // missed, if an earlier command there missed the same lines: then someone is editing, and they will pay.
  std::vector<MissedHeader> missed_again_in(const fs::path& folder);
  void make(Box& box, const MissedHeader& missed);

 private:
  struct Demand {
    std::size_t expected = 0;
    bool claimed = false;
    bool in_the_making = false;
  };

  const HeadStart* claim(const std::vector<HeadStart>& choices);
  bool keep_if_whole(const std::string& key, const fs::path& folder);

  BuildCache& cache_;
  std::mutex mutex_;
  std::map<std::string, Demand> demand_;
  std::map<std::string, MissedHeader> missed_;             // by key
  OnceMap<bool> checked_{OnceMap<bool>::kForgetFailures};  // the headers that matched their checksums
};

}  // namespace gavel
