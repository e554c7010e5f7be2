#pragma once

#include <memory>
#include <optional>

#include "runner/base/error.hpp"
#include "runner/base/units.hpp"
#include "runner/judge/cluster/server.hpp"

// A connection to a NATS server, and its plain messages, which are not stored.
namespace gavel::cluster {

// The server cannot be reached, or has lost something. It is worth trying again.
class Outage : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

struct Message {
  std::string subject;
  std::string data;
  std::string reply;
  bool is_status = false;        // the server's own word, such as "there is nothing for you"
  std::uint64_t deliveries = 0;  // if it came from a consumer: how often that has handed it out
  std::uint64_t sequence = 0;    // if it was read from a stream: its place there
  Seconds age{};                 // and how long it has been there
};

// It reconnects by itself, for ever. Any thread may use it.
class Link {
 public:
  // Throws a JudgeError if the server is not there, does not let us in, or has no JetStream.
  explicit Link(const Server& server);
  ~Link();

  const std::string& address() const { return address_; }
  // Throws a JudgeError once the server has turned us away for good.
  bool is_up() const;
  void require_up() const;
  std::uint64_t reconnections() const;

  void send(const std::string& subject, std::string_view data, const std::string& reply = {}) const;

  struct Handles;
  const Handles& handles() const { return *handles_; }

 private:
  std::string address_;
  std::unique_ptr<Handles> handles_;
};

// Collects the messages sent to a subject. One thread uses it.
class Subscription {
 public:
  Subscription(const Link& link, const std::string& subject);
  ~Subscription();

  std::optional<Message> next(Seconds wait);

 private:
  struct Handle;
  const Link& link_;
  std::unique_ptr<Handle> handle_;
};

// A subject that nobody else has.
std::string private_subject();

// Sleeps, unless an interrupt comes.
void pause_for(Seconds time);
inline constexpr Seconds kIdlePause{0.02};
inline constexpr Seconds kRetryPause{0.25};

}  // namespace gavel::cluster
