#pragma once

#include <map>

#include "runner/judge/grading/options.hpp"
#include "runner/model/results.hpp"

// What gradings and workers tell each other, as MessagePack.
namespace gavel::cluster {

// Raise it when a message, a Task or a SubmissionResult changes its members. Unlike gavels then leave each other
// alone.
inline constexpr int kFormat = 13;

// A file's content, by name.
struct Blob {
  std::string hash;
  Bytes size;
};

// Files to be laid out in an empty folder.
struct Parcel {
  struct File {
    fs::path name;
    Blob blob;
    bool executable = false;
  };
  std::vector<File> files;
  std::vector<fs::path> folders;
};

// What all the jobs of one problem share. The task's paths are names in the parcel.
struct Bundle {
  std::string task;  // serialised
  Parcel parcel;
  GradeOptions options;
  std::string epoch;  // only results that were stored under this one are reused
};

// One submission, with its snapshot.
struct Job {
  Blob bundle;
  Submission submission;
};

// A language that a worker can build and run.
struct ToolchainInfo {
  std::string token;  // see language_token()
  std::string version;
};

// How a worker introduces itself.
struct WorkerInfo {
  std::string release;
  std::string id;  // names may repeat
  std::string name;
  std::string processor;
  std::vector<std::string> sandbox;
  std::map<std::string, ToolchainInfo> toolchains;  // by language id
  std::map<std::string, std::string> declined;      // the runs that it cannot serve, with the reason
};

struct Reply {
  enum class Kind {
    judged,
    handed_back,  // through no fault of the job: the worker is stopping, or cannot serve it
    failed,       // its files did not arrive, or the worker broke down
    lethal,       // every worker that took it fell silent
  };
  Kind kind = Kind::judged;
  std::string content;  // the encoded SubmissionResult, or else the reason
  WorkerInfo worker;    // with only the toolchains that the job needs
};

// A message of any size. One that is too large for NATS travels as a file.
struct Envelope {
  std::string content;
  std::optional<Blob> blob;
};

// These are defined for the structs that travel alone: Bundle, Job, WorkerInfo, Reply and Envelope.
template <typename Value>
std::string to_bytes(const Value& value);
// Throws a JudgeError for bytes that to_bytes() did not make.
template <typename Value>
Value from_bytes(std::string_view bytes);

}  // namespace gavel::cluster
