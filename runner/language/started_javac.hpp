#pragma once

#include <atomic>

#include "runner/language/compile.hpp"

namespace gavel {

// Most of a small compile is javac's own start. So each is forked from a javac that has compiled a source of gavel's
// own, once there are enough for that to pay.
class StartedJavac {
 public:
  // Announces a compile.
  void expect() { ++expected_; }

  // As compile_and_link(). Every failure is settled by a javac that starts cold.
  Outcome compile(Box& box, const CompileJob& job);

 private:
  std::atomic<int> expected_ = 0;
  std::atomic<int> seen_ = 0;
};

}  // namespace gavel
