#pragma once

#include <mutex>
#include <shared_mutex>

namespace gavel {

// Lets jobs run side by side, or one of them alone. Hold the returned lock for the length of the job, and take no
// other.
class Gate {
 public:
  std::shared_lock<std::shared_mutex> together() {
    const std::lock_guard turn(turnstile_);
    return std::shared_lock(room_);
  }

  // Waits for the running jobs to end. New ones wait behind it.
  std::unique_lock<std::shared_mutex> alone() {
    const std::lock_guard turn(turnstile_);
    return std::unique_lock(room_);
  }

 private:
  std::mutex turnstile_;
  std::shared_mutex room_;
};

}  // namespace gavel
