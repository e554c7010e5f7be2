#pragma once

#include <mutex>
#include <shared_mutex>

namespace gavel {

// Lets the boxes of one machine work side by side, or one of them alone. See Box::Turn.
class Gate {
 public:
  std::shared_lock<std::shared_mutex> together() {
    const std::lock_guard next_in_line(turnstile_);
    return std::shared_lock(room_);
  }

  // Waits for the others to end their turns. New ones wait behind it.
  std::unique_lock<std::shared_mutex> alone() {
    const std::lock_guard next_in_line(turnstile_);
    return std::unique_lock(room_);
  }

 private:
  std::mutex turnstile_;
  std::shared_mutex room_;
};

}  // namespace gavel
