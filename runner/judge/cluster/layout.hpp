#pragma once

#include "runner/judge/cluster/streams.hpp"

// Where things are on the server. A run is one grading. It has a queue, a consumer of kJobs, for each set of languages
// that its jobs need.
namespace gavel::cluster {

inline constexpr Stream kFiles{"GAVEL_FILES", "gavel.files", false};        // .HASH.PIECE
inline constexpr Stream kJobs{"GAVEL_JOBS", "gavel.jobs", true};            // .RUN.QUEUE.JOB.ATTEMPT
inline constexpr Stream kReplies{"GAVEL_REPLIES", "gavel.replies", false};  // .RUN.JOB.ATTEMPT

// Plain messages to all workers.
inline constexpr const char* kToWorkers = "gavel.workers.*";
inline constexpr const char* kDiscovery = "gavel.workers.roll";   // each answers with its WorkerInfo
inline constexpr const char* kNewJobs = "gavel.workers.jobs";     // idle ones need not wait for their next look
inline constexpr const char* kRunStarts = "gavel.workers.start";  // holds a run's name: those who declined it try again
// Holds a consumer's name and language tokens. One who is judging a job of it answers kJudging, and one who could start
// on one kFree.
inline constexpr const char* kWhoServes = "gavel.workers.server";
inline constexpr const char* kJudging = "judging";
inline constexpr const char* kFree = "free";
inline constexpr const char* kWhoHolds =
    "gavel.workers.holder";  // holds a job's subject: one who is judging it answers

// The stream's prefix and the parts, with dots between.
std::string subject_in(const Stream& stream, const std::vector<std::string>& parts);

// One offer of one job. A job that a worker hands back is offered again, as its next attempt.
struct Ticket {
  std::string run;
  std::string queue;
  std::string job;
  int attempt = 0;

  std::string job_subject() const { return subject_in(kJobs, {run, queue, job, std::to_string(attempt)}); }
  std::string reply_subject() const { return subject_in(kReplies, {run, job, std::to_string(attempt)}); }
};

// From either subject. Nothing if it is neither.
std::optional<Ticket> read_ticket(const std::string& subject);

inline std::string consumer_name(const std::string& run, const std::string& queue) { return run + "-" + queue; }
inline std::string run_of(const Consumer& consumer) { return consumer.name.substr(0, consumer.name.find('-')); }

}  // namespace gavel::cluster
