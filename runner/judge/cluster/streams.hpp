#pragma once

#include <vector>

#include "runner/judge/cluster/link.hpp"

// The few JetStream operations that gavel uses. Each throws an Outage or a JudgeError.
namespace gavel::cluster {

struct Stream {
  const char* name;
  const char* prefix;  // it stores the subjects that start with this and a dot, one message for each
  bool is_queue;       // a message is removed when it is acknowledged
};

// Makes the stream if it is missing. An existing one keeps its settings, but for a given `expiry`. Returns how long it
// keeps a message; 0 means for ever.
Seconds provide(const Link& link, const Stream& stream, std::optional<Seconds> expiry);

// Both return once the server has stored the message. The second does nothing if the subject already has one.
void store(const Link& link, const std::string& subject, std::string_view data);
void store_once(const Link& link, const std::string& subject, std::string_view data);

std::optional<Message> find(const Link& link, const Stream& stream, const std::string& subject);
// The first message that matches the pattern, from the place `sequence` on.
std::optional<Message> find_next(const Link& link, const Stream& stream, const std::string& pattern,
                                 std::uint64_t sequence);
void purge(const Link& link, const Stream& stream, const std::string& pattern);

// Hands out a queue's messages, each to one taker at a time.
struct Consumer {
  std::string name;
  std::string description;  // letters, digits and blanks: libnats does not escape it
  Seconds timeout{};        // without a sign of life for this long, a message is handed out again
  std::uint64_t unfinished = 0;
};
// It is removed when nobody has used it for `expiry`.
void add_consumer(const Link& link, const Stream& stream, const Consumer& consumer, const std::string& pattern,
                  Seconds expiry);
void remove_consumer(const Link& link, const Stream& stream, const std::string& name);
std::vector<Consumer> list_consumers(const Link& link, const Stream& stream);

// Takes messages from any of a stream's consumers, and never waits for one to come. One thread at a time uses it.
// libnats 3.4's own fetch cannot do that, so this sends JetStream's requests itself.
class Taker {
 public:
  Taker(const Link& link, const Stream& stream);
  std::optional<Message> take(const std::string& consumer);

 private:
  const Link& link_;
  const Stream& stream_;
  std::string subject_ = private_subject();
  Subscription answers_;
  std::uint64_t requests_ = 0;
};

// For a message that was taken, by its reply subject.
void keep_working_on(const Link& link, const std::string& reply);
void acknowledge(const Link& link, const std::string& reply);

}  // namespace gavel::cluster
