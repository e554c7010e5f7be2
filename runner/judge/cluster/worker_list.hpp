#pragma once

#include "runner/judge/cluster/link.hpp"
#include "runner/judge/cluster/messages.hpp"
#include "runner/program/languages/language.hpp"

// Which workers there are, and what they can do.
namespace gavel::cluster {

// gavel's version, and kFormat.
std::string release();

// Stands for this release and for the language's flags and allowances, but not for where its compiler is. Workers go by
// their own language table, since a table can name any program to run unconfined; equal tokens give equal judging.
std::string language_token(const Language& language);

// The languages that a job needs, by id.
using Needs = std::map<std::string, const Language*>;

class WorkerList {
 public:
  // A worker that answers none of the next few calls is taken to be gone.
  void start_call() { ++calls_; }
  void hear(std::string_view answer);

  std::size_t size() const { return present().size(); }
  // Why no worker can take such a job of that run. Empty if one can.
  std::string obstacle(const Needs& needs = {}, const std::string& run = {}) const;

  // Notes a worker that takes part in such jobs. Returns what to warn of, each thing once.
  std::vector<std::string> compare(const WorkerInfo& worker, const Needs& needs);
  // The same, for all that are here and can take them.
  std::vector<std::string> compare_all(const Needs& needs);

 private:
  std::vector<const WorkerInfo*> present() const;

  std::uint64_t calls_ = 0;
  std::map<std::string, std::pair<WorkerInfo, std::uint64_t>> workers_;  // by id, with the call that each last answered
  bool heard_other_release_ = false;
  std::map<std::string, std::map<std::string, std::string>> seen_;  // by aspect and value: the first worker with it
};

class NoWorker : public JudgeError {
 public:
  NoWorker(const WorkerList& worker_list, const Link& link);
};

// Keeps the list up to date.
class Discovery {
 public:
  explicit Discovery(const Link& link) : link_(link), answers_(link, subject_) {}

  // Asks who is there if that is due, and takes in the answers so far.
  void update(WorkerList& worker_list);

 private:
  const Link& link_;
  std::string subject_ = private_subject();
  Subscription answers_;
  Clock::time_point due_;
};

}  // namespace gavel::cluster
