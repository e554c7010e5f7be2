#pragma once

#include <span>

#include "runner/engine/overrides.hpp"
#include "runner/execute/executor.hpp"

namespace gavel {

struct EngineOptions {
  SandboxOptions sandbox;  // the engine adds to `hidden`, and raises `group_size`, as its problems need
  fs::path languages;      // a table that changes or extends the usual one, or empty
};

// The sandbox, and the means to build programs for it. Make it before any thread exists.
class Engine {
 public:
  // No run can read these problems' secrets. Throws a JudgeError if programs cannot be confined, unless the options
  // say that they need not be.
  Engine(const EngineOptions& options, std::span<const Problem> problems, const Overrides& overrides,
         Observer& observer);

  const Runtime& runtime() const { return runtime_; }

 private:
  Builder builder_;
  Tools tools_{builder_};
  Sandbox sandbox_;
  Runtime runtime_;
};

}  // namespace gavel
