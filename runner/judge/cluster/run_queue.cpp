#include "runner/judge/cluster/run_queue.hpp"

#include "runner/base/text.hpp"
#include "runner/judge/cluster/file_store.hpp"

namespace gavel::cluster {

Seconds RunQueue::open(const std::map<std::string, std::vector<std::string>>& queues, Seconds worker_timeout,
                       std::optional<Seconds> expiry) {
  const Seconds files_kept = provide(link_, kFiles, expiry);
  provide(link_, kReplies, expiry);
  const Seconds jobs_kept = provide(link_, kJobs, expiry);
  const std::map<std::string, bool> existing = busy_queues();
  for (const auto& [queue, busy] : existing) {
    if (!queues.contains(queue)) withdraw(queue);
  }
  for (const auto& [queue, tokens] : queues) {
    if (existing.contains(queue)) continue;
    add_consumer(link_, kJobs, {consumer_name(run_, queue), join(tokens, " "), worker_timeout},
                 subject_in(kJobs, {run_, queue, ">"}), jobs_kept);
  }
  cursor_ = 1;
  return files_kept;
}

void RunQueue::offer(const std::string& queue, const std::string& job, int attempt, std::string content) const {
  store_once(link_, Ticket{run_, queue, job, attempt}.job_subject(), seal(link_, std::move(content)));
}

std::optional<std::pair<Ticket, std::string>> RunQueue::next_reply() {
  while (std::optional<Message> reply = find_next(link_, kReplies, subject_in(kReplies, {run_, ">"}), cursor_)) {
    cursor_ = reply->sequence + 1;
    if (std::optional<Ticket> ticket = read_ticket(reply->subject)) return std::pair(*ticket, std::move(reply->data));
  }
  return std::nullopt;
}

std::map<std::string, bool> RunQueue::busy_queues() const {
  std::map<std::string, bool> queues;
  const std::string prefix = consumer_name(run_, "");
  for (const Consumer& consumer : list_consumers(link_, kJobs)) {
    if (consumer.name.starts_with(prefix)) queues[consumer.name.substr(prefix.size())] = consumer.unfinished > 0;
  }
  return queues;
}

void RunQueue::withdraw(const std::string& queue) const {
  remove_consumer(link_, kJobs, consumer_name(run_, queue));
  purge(link_, kJobs, subject_in(kJobs, {run_, queue, ">"}));
}

void RunQueue::withdraw_all() const {
  for (const auto& [queue, busy] : busy_queues()) withdraw(queue);
}

void RunQueue::remove() const {
  withdraw_all();
  purge(link_, kReplies, subject_in(kReplies, {run_, ">"}));
}

}  // namespace gavel::cluster
