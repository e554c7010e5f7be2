#include "runner/judge/cluster/file_store.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/temp_folder.hpp"
#include "runner/judge/cluster/layout.hpp"

namespace gavel::cluster {
namespace {

// A message holds 1 MiB, headers and all.
constexpr Bytes kPiece = kib(512);
// Sending this much costs no more than asking whether it is there.
constexpr Bytes kSmall = kib(8);

std::uint64_t piece_count(const Blob& blob) { return (blob.size.count + kPiece.count - 1) / kPiece.count; }

std::string piece_subject(const Blob& blob, std::uint64_t piece) {
  return subject_in(kFiles, {blob.hash, std::to_string(piece)});
}

}  // namespace

Blob blob_of(int file) { return {sha256_of(file), size_of(file)}; }

void upload(const Link& link, const Blob& blob, int file, Seconds good_for) {
  const std::string marker = subject_in(kFiles, {blob.hash, "whole"});
  if (blob.size > kSmall) {
    const std::optional<Message> found = find(link, kFiles, marker);
    if (found && std::max(found->age, Seconds()) < good_for) return;
  }
  rewind(file);
  std::string buffer(std::min(kPiece, blob.size).count, '\0');
  for (std::uint64_t piece = 0; piece < piece_count(blob); ++piece) {
    throw_if_interrupted();
    store(link, piece_subject(blob, piece), {buffer.data(), read_some(file, buffer.data(), buffer.size())});
  }
  if (sha256_of(file) != blob.hash) throw InputError("it changed during the grading");
  if (blob.size > kSmall) store(link, marker, "1");
}

Fd download(const Link& link, const Blob& blob) {
  Fd file = buffer_file(blob.size);
  for (std::uint64_t piece = 0; piece < piece_count(blob); ++piece) {
    throw_if_interrupted();
    const std::optional<Message> found = find(link, kFiles, piece_subject(blob, piece));
    if (!found) throw BadCopy("it is no longer on the server");
    write_all(file.get(), found->data);
  }
  if (sha256_of(file.get()) != blob.hash) throw BadCopy("the server's copy is damaged");
  return file;
}

std::string seal(const Link& link, std::string content) {
  if (Bytes{content.size()} <= kPiece) return to_bytes(Envelope{std::move(content)});
  const Fd file = sealed_file(content);
  const Blob blob = blob_of(file.get());
  upload(link, blob, file.get(), {});
  return to_bytes(Envelope{.blob = blob});
}

std::string unseal(const Link& link, std::string_view envelope) {
  auto opened = from_bytes<Envelope>(envelope);
  return opened.blob ? read_whole(download(link, *opened.blob).get()) : std::move(opened.content);
}

}  // namespace gavel::cluster
