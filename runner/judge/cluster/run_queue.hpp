#pragma once

#include <map>

#include "runner/judge/cluster/layout.hpp"

namespace gavel::cluster {

// One run's jobs and replies on the server, as the grading sees them. Each call may be repeated to no harm.
class RunQueue {
 public:
  RunQueue(const Link& link, std::string run) : link_(link), run_(std::move(run)) {}

  const std::string& run() const { return run_; }

  // Makes the streams and the queues, each with the language tokens that its jobs need, and removes any other queue of
  // this run. next_reply() then starts from the first. Returns how long the server keeps a file; 0 means for ever.
  Seconds open(const std::map<std::string, std::vector<std::string>>& queues, Seconds worker_timeout,
               std::optional<Seconds> expiry);

  void offer(const std::string& queue, const std::string& job, int attempt, std::string content) const;

  // A reply's ticket and envelope.
  std::optional<std::pair<Ticket, std::string>> next_reply();

  // Whether each queue has jobs that wait or are being judged.
  std::map<std::string, bool> busy_queues() const;

  void withdraw(const std::string& queue) const;
  void withdraw_all() const;
  // The replies too.
  void remove() const;

 private:
  const Link& link_;
  std::string run_;
  std::uint64_t cursor_ = 1;
};

}  // namespace gavel::cluster
