#pragma once

#include <exception>
#include <span>

#include "runner/judge/execute/runtime.hpp"

namespace gavel {

inline constexpr std::uint64_t kMostJobs = 256;

struct EngineOptions {
  SandboxOptions sandbox;  // the engine adds to `hidden`, and raises `group_size`, as its problems need
  fs::path languages;      // a table that changes or extends the usual one, or empty

  // For a command that has work for no more boxes than these.
  EngineOptions with_at_most(std::size_t boxes) const;
};

// The sandbox, and the means to build programs for it. Make it before any thread exists.
class Engine {
 public:
  // No run can read these problems' folders, or the `secrets`. Throws a JudgeError if programs cannot be confined,
  // unless the options say that they need not be.
  Engine(const EngineOptions& options, std::span<const Problem> problems, const std::vector<fs::path>& secrets,
         Observer& observer);

  const Runtime& runtime() const { return runtime_; }

 private:
  Builder builder_;
  Tools tools_{builder_};
  Sandbox sandbox_;
  Runtime runtime_;
};

// What a command has found is worth showing even if a last step, such as saving it, fails. This keeps that failure
// until it has been shown.
class LateFailure {
 public:
  void catch_from(const std::function<void()>& step);
  // Does nothing if there was none.
  void rethrow() const;

 private:
  std::exception_ptr thrown_;
};

}  // namespace gavel
