#pragma once

#include <vector>

#include "runner/judge/cluster/link.hpp"

namespace gavel::cluster {

// Notices a queue that hands out nothing: it has jobs, no worker is judging one, and some worker is free to.
class Watchdog {
 public:
  Watchdog(const Link& link, const std::string& consumer, const std::vector<std::string>& tokens);

  // Asks the workers if that is due, and takes in their answers. Returns how many askings in a row, a second apart,
  // have found the queue so.
  int seconds_stalled();

  // For news from the queue, or a fresh start.
  void reset();

 private:
  const Link& link_;
  std::string question_;
  std::string subject_ = private_subject();
  Subscription answers_;
  Clock::time_point due_;
  int stalled_ = 0;
};

}  // namespace gavel::cluster
