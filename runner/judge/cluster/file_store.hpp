#pragma once

#include "runner/judge/cluster/link.hpp"
#include "runner/judge/cluster/messages.hpp"

// Files on the server, in pieces, under the hash of their content. libnats 3.4 has no object store.
namespace gavel::cluster {

// The server lacks a file, or what it has is not that file. Sending it again should help.
class BadCopy : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

Blob blob_of(int file);

// Sends the file, unless the server has a copy that is younger than `good_for`.
void upload(const Link& link, const Blob& blob, int file, Seconds good_for);

// Checks it against its hash.
Fd download(const Link& link, const Blob& blob);

// To and from an Envelope.
std::string seal(const Link& link, std::string content);
std::string unseal(const Link& link, std::string_view envelope);

}  // namespace gavel::cluster
