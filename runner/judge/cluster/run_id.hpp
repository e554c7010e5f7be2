#pragma once

#include <string>

#include "runner/base/files.hpp"

namespace gavel::cluster {

// Sixteen hexadecimal digits.
std::string random_id();

// A grading's name on the server. It is kept in the cache until forget(), so that the same command takes up a grading
// that was cut short. While one gavel holds it, another with the same command gets a new one.
class RunId {
 public:
  RunId(const fs::path& cache, const std::string& command);

  const std::string& text() const { return text_; }
  bool is_resumed() const { return resumed_; }
  // Call it before anything goes to the server under this name.
  void keep() const;
  void forget();

 private:
  std::string text_ = random_id();
  bool resumed_ = false;
  fs::path path_;
  Fd lock_;
};

// The run that last rejudged the problem from this machine, or nothing. A rejudge reaches only one worker's store for
// each submission, so the others must be told that what they stored before it no longer counts.
std::string last_rejudge(const fs::path& cache, const std::string& problem);
void note_rejudge(const fs::path& cache, const std::string& problem, const std::string& run);

}  // namespace gavel::cluster
