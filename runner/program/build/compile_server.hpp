#pragma once

#include <mutex>
#include <optional>

#include "runner/program/build/compile.hpp"
#include "runner/program/source/source.hpp"

namespace gavel {

// Most of a small run of javac goes into starting it, so a box may keep one running as its server. That only ever
// supplies a success, and only one that is well within every limit.
class CompileServers {
 public:
  // Announces a compile that could use a server.
  void expect();

  // compile_and_link() of a job whose folder holds `files`. Whatever the server does not compile is compiled cold, and
  // that decides.
  Outcome compile(Box& box, const CompileJob& job, const std::vector<SourceFile>& files);

 private:
  bool claim_another();
  std::optional<std::string> ask(Box& box, const CompileJob& job, const std::vector<SourceFile>& files);

  std::mutex mutex_;
  std::size_t expected_ = 0;
  std::size_t built_cold_ = 0;  // a cluster's worker has no announcements to go by
  std::size_t started_ = 0;
};

}  // namespace gavel
