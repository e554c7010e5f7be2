#include "runner/judge/cluster/messages.hpp"

#include "runner/base/packing.hpp"

namespace gavel {

GAVEL_MEMBERS(GradeOptions, all_tests, evidence, rejudge, explain)

auto members(Like<SourceFile> auto& value) {
  auto& [name, content, executable, left_out] = value;
  return std::tie(name, content, executable);
}

GAVEL_MEMBERS(Snapshot, files, size, fault)

// Who wrote it tells apart two submissions of the same path and content, each of which is judged.
auto members(Like<Submission> auto& value) {
  auto& [contestant, id, problem, path, location, language, entry, working_folder, encoding, notes, from_package,
         handed_in, flagged_late, snapshot, hand_in, rivals, is_as_likely] = value;
  return std::tie(contestant, id, problem, path, language, entry, working_folder, encoding, from_package, snapshot,
                  hand_in);
}

namespace cluster {

GAVEL_MEMBERS(Blob, hash, size)
GAVEL_MEMBERS(Parcel::File, name, blob, executable)
GAVEL_MEMBERS(Parcel, files, folders)
GAVEL_MEMBERS(Bundle, task, parcel, options, epoch)
GAVEL_MEMBERS(Job, bundle, submission)
GAVEL_MEMBERS(ToolchainInfo, token, version)
GAVEL_MEMBERS(WorkerInfo, release, id, name, processor, sandbox, toolchains, declined)
GAVEL_MEMBERS(Reply, kind, content, worker)
GAVEL_MEMBERS(Envelope, content, blob)

template <typename Value>
std::string to_bytes(const Value& value) {
  return pack(value);
}

template <typename Value>
Value from_bytes(std::string_view bytes) {
  Value value;
  unpack(bytes, value, "a message from the cluster is malformed");
  return value;
}

template std::string to_bytes(const Bundle&);
template std::string to_bytes(const Job&);
template std::string to_bytes(const WorkerInfo&);
template std::string to_bytes(const Reply&);
template std::string to_bytes(const Envelope&);
template Bundle from_bytes(std::string_view);
template Job from_bytes(std::string_view);
template WorkerInfo from_bytes(std::string_view);
template Reply from_bytes(std::string_view);
template Envelope from_bytes(std::string_view);

}  // namespace cluster
}  // namespace gavel
