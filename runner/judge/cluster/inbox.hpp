#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "runner/judge/cluster/layout.hpp"
#include "runner/judge/cluster/messages.hpp"

namespace gavel::cluster {

inline constexpr std::uint64_t kMostTries = 3;

struct Delivery {
  Ticket ticket;
  std::string envelope;
  std::uint64_t tries = 0;          // this one included
  std::vector<std::string> tokens;  // of the toolchains that it needs
};

// A worker's end of the queues.
class Inbox {
 public:
  // For a worker that judges this many jobs at a time.
  Inbox(const Link& link, WorkerInfo info, std::size_t places);

  // A job that this worker has the toolchains for, from each run in turn; nothing if there is none just now. It stays
  // this worker's until answer(). One thread at a time may call this.
  std::optional<Delivery> take();

  // Stores the reply, unless another worker's was first, and then gives up the job. Any thread may call these.
  void answer(const Delivery& delivery, Reply::Kind kind, std::string content);
  void release(const Delivery& delivery);
  void drop_toolchain(const std::string& language);
  // Takes no more of the run's jobs until it is started again, and tells its grading why.
  void decline(const std::string& run, const std::string& reason);

  // Answers a message to all workers if one comes within the wait, and tells the server that the jobs in hand are being
  // worked on. One thread must call this all the time.
  void attend(Seconds wait);

 private:
  struct Held {
    std::string reply;
    Seconds between_signs{};
    Clock::time_point last_sign;
    bool alone = false;  // it has the worker to itself
    bool ours = false;   // false while we ask whether another worker is still judging it
  };

  void list_queues();
  std::vector<Consumer>::iterator choose_queue();
  std::optional<Delivery> accept(Message message);
  bool is_held_elsewhere(const std::string& subject);
  void respond(const Message& call);
  void tell_of_queue(const Message& call) const;

  const Link& link_;
  std::size_t places_;
  Taker taker_;
  Subscription calls_;
  std::vector<Consumer> queues_;  // that may have a job for us, in order of their runs
  std::map<std::string, Consumer> known_;
  Clock::time_point next_listing_;
  std::atomic<bool> announced_ = false;
  std::string last_run_;
  std::size_t turn_ = 0;

  std::mutex mutex_;  // for the two below
  WorkerInfo info_;
  std::map<std::string, Held> held_;  // by subject
};

}  // namespace gavel::cluster
