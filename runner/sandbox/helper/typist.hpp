#pragma once

#include <set>

#include "runner/sandbox/helper/capture.hpp"
#include "runner/sandbox/helper/launch.hpp"

namespace gavel {

// Types a run's input on its terminal, a line each time that the program waits for one.
class Typist {
 public:
  Typist(const Job& job, Capture& capture) : job_(job), capture_(capture) {}

  // Types a line if one of these processes waits. Throws a JudgeError if the kernel does not tell.
  void look(const std::set<std::string>& processes);
  // When to look again. A program that has just read a line mostly wants the next one soon.
  std::chrono::microseconds pause() const { return pause_; }

 private:
  static constexpr std::chrono::microseconds kShortestPause{50};
  static constexpr std::chrono::microseconds kLongestPause{4000};

  bool is_terminal(const std::string& thread, std::uint64_t descriptor) const;
  bool waits_for_terminal(const std::string& thread) const;
  void log_wait();
  void type();

  const Job& job_;
  Capture& capture_;
  off_t typed_ = 0;
  bool is_new_wait_ = true;  // it is not within a long line, or past the end of the input
  std::chrono::microseconds pause_ = kShortestPause;
};

}  // namespace gavel
