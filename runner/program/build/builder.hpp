#pragma once

#include <memory>
#include <string>

#include "runner/base/once_map.hpp"
#include "runner/program/build/class_archive.hpp"
#include "runner/program/build/compile_server.hpp"
#include "runner/program/build/precompiled_headers.hpp"
#include "runner/program/build/stdlib_cache.hpp"
#include "runner/program/source/source.hpp"

namespace gavel {

struct Build {
  std::shared_ptr<const Program> program;  // null if the source is at fault
  std::string error;                       // then why, in one line
  std::string log;                         // all that the compiler said
  bool hit_limit = false;                  // it failed on time or memory, or was disturbed, so another try may differ
  bool doubtful = false;                   // it might have succeeded on a quiet machine
  std::string note;                        // what was renamed, rewritten or done in an unusual way, a line for each
};

// Turns sources into programs, through the cache. Any thread may call it. A fault of the source is in the Build; a
// missing or broken toolchain is a JudgeError.
class Builder {
 public:
  Builder(Languages languages, fs::path cache) : languages_(std::move(languages)), cache_(std::move(cache)) {}

  const Languages& languages() const { return languages_; }
  BuildCache& cache() { return cache_; }
  const Toolchain& toolchain(const Language& language);

  // Announces a source that will be built, which helps to decide whether a head start or a compile server pays. Returns
  // the head starts that it could use.
  std::vector<HeadStart> expect(const Source& source);
  HeadStarts& head_starts() { return head_starts_; }

  Build build(Box& box, const Source& source, const CompileLimits& limits = {});

  // A hash of all that decides what the source builds to and how that is run.
  std::string fingerprint(const Source& source);

  // Builds and runs the language's example once, and throws if that fails. So a broken toolchain is never taken for a
  // compile error or a crash of the submission.
  void require_working(Box& box, const Language& language);

 private:
  struct Plan;

  Plan plan(const Source& source);
  const Language* adapted_to(const Source& source, const Language& language);
  Build build_hand_in(Box& box, Source source, const CompileLimits& limits);
  Build build_what_links(Box& box, const Source& source, const Language& language, const CompileLimits& limits);
  Build build_what_compiles(Box& box, const Source& source, const Language& language, std::string log,
                            const CompileLimits& limits);
  Build build_directly(Box& box, const Source& source, const CompileLimits& limits);
  Build build_as_planned(Box& box, const Plan& planned, const CompileLimits& limits);
  Build compile(Box& box, const Plan& plan, const CompileLimits& limits);
  Outcome run_compiler(Box& box, const Plan& plan, CompileJob job);
  std::vector<const Toolchain*> toolchains_for_scripts(const Source& source);
  Build build_with_scripts(Box& box, const Source& source, const CompileLimits& limits);
  std::string command_key(const Source& source);
  Build build_by_command(Box& box, const Source& source, const CompileLimits& limits);

  Languages languages_;
  BuildCache cache_;
  HeadStarts head_starts_{cache_};
  CompileServers compile_servers_;
  WarmUps warm_ups_{cache_};
  ClassArchives class_archives_{cache_};
  OnceMap<Toolchain> toolchains_;
  OnceMap<bool> working_;
  OnceMap<Language> adapted_;
};

// A binary that needs no building. Null if it is not one that this machine can run.
std::shared_ptr<const Program> ready_built(const fs::path& binary);

}  // namespace gavel
