#pragma once

#include <deque>

#include "runner/judge/cluster/bundle.hpp"
#include "runner/judge/cluster/cluster.hpp"
#include "runner/judge/cluster/run_queue.hpp"
#include "runner/judge/cluster/watchdog.hpp"
#include "runner/judge/cluster/worker_list.hpp"

namespace gavel::cluster {

// How long to wait, unless the user says otherwise, for what was never there, and for what was there and went away.
inline constexpr Seconds kFirstWait{8};
inline constexpr Seconds kWaitForReturn{120};

// The grading's side of a run: offers each job, and keeps at it until each has one result. JetStream decides who judges
// what, and when a job is handed out again.
class Dispatch {
 public:
  Dispatch(const Settings& settings, const Link& link, RunQueue& queue, Discovery& discovery, WorkerList& worker_list,
           const GradeOptions& options, Observer& observer);

  // The job will fill in `result`, whose submission and language are set.
  void add(const Problem& problem, const Needs& needs, SubmissionResult& result);

  // Returns false if it gave up on the server or the workers; what was left is then JE. Throws NoWorker if there is
  // none, and nothing has been judged.
  bool run();

  std::vector<WorkerSummary> workers() const;

 private:
  // A problem, ready to travel.
  struct Shipment {
    Fd bundle;
    Blob blob;
    std::vector<Original> files;
    int sent_for = -1;  // the most failures of any job for which it has been sent
  };
  struct Line {
    std::string name;
    Needs needs;
    std::size_t unfinished = 0;
    bool was_served = false;
    std::optional<Clock::time_point> unserved_since;
    bool warned = false;
    std::unique_ptr<Watchdog> watchdog;
    int renewals = 0;  // since its last reply
  };
  struct Offer {
    std::string id;
    std::string content;
    Shipment* shipment = nullptr;
    Line* line = nullptr;
    std::vector<SubmissionResult*> results;  // several, if one file was named twice
    int attempt = 0;
    int failures = 0;
    bool done = false;
  };

  Shipment& shipment_of(const Problem& problem);
  void take_turn();
  void wait_out(const Outage& outage);
  void synchronise();
  bool collect();
  void take_in(Offer& offer, int attempt, const std::string& envelope);
  void accept(Offer& offer, const Reply& reply);
  void offer_some();
  void send_files(const std::vector<Original>& files, Seconds good_for);
  void audit();
  void renew_stalled_queues();
  void watch_workers();
  void fail(Offer& offer, const std::string& reason);
  void settle(Offer& offer, const SubmissionResult& found);

  const Settings& settings_;
  const Link& link_;
  RunQueue& queue_;
  Discovery& discovery_;
  WorkerList& worker_list_;
  GradeOptions options_;
  Progress progress_;
  PictureBudget pictures_;

  std::map<std::string, Shipment> shipments_;       // by problem
  std::map<std::vector<std::string>, Line> lines_;  // by the language tokens that they need
  std::map<std::string, Offer> offers_;             // by id
  std::vector<Offer*> order_;
  std::deque<Offer*> unoffered_;
  std::size_t unfinished_ = 0;
  std::map<std::string, WorkerSummary> workers_;  // by name

  std::optional<std::uint64_t> synchronised_at_;  // the link's count of reconnections
  Seconds files_good_for_{};
  Clock::time_point last_news_ = Clock::now();
  Clock::time_point last_watch_;
  std::optional<Clock::time_point> outage_since_;
  bool started_ = false;
  bool gave_up_ = false;
};

}  // namespace gavel::cluster
