#pragma once

#include <nats/nats.h>

#include <memory>

#include "runner/judge/cluster/link.hpp"

// What link.cpp and streams.cpp share of libnats. No other file sees the library.
namespace gavel::cluster {

// Owns what a libnats function makes through its first argument.
template <typename Object, void (*Destroy)(Object*)>
class Owned {
 public:
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { Destroy(object_); }

  Object** out() { return &object_; }
  Object* get() const { return object_; }

 private:
  Object* object_ = nullptr;
};
using OwnedMessage = Owned<natsMsg, natsMsg_Destroy>;

struct Link::Handles {
  Fd credentials;
  Owned<natsConnection, natsConnection_Destroy> connection;
  Owned<jsCtx, jsCtx_Destroy> jetstream;
};

// Throws an Outage if the status is one that may pass, and a JudgeError for any other failure.
void check(const Link& link, natsStatus status, jsErrCode code = {});

Message copy_of(natsMsg* message);

}  // namespace gavel::cluster
