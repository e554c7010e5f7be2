#include "runner/judge/cluster/inbox.hpp"

#include <algorithm>

#include "runner/judge/cluster/file_store.hpp"

namespace gavel::cluster {
namespace {

constexpr auto kBetweenListings = std::chrono::seconds(1);
constexpr Seconds kHolderAnswers{1};  // after a restart of the server, it must first reconnect
constexpr int kSignsPerTimeout = 5;

bool has_tokens(const WorkerInfo& info, const std::vector<std::string>& tokens) {
  return !tokens.empty() && std::ranges::all_of(tokens, [&](const std::string& token) {
    return std::ranges::any_of(info.toolchains, [&](const auto& toolchain) { return toolchain.second.token == token; });
  });
}

}  // namespace

Inbox::Inbox(const Link& link, WorkerInfo info, std::size_t places)
    : link_(link), places_(places), taker_(link, kJobs), calls_(link, kToWorkers), info_(std::move(info)) {}

void Inbox::list_queues() {
  next_listing_ = Clock::now() + kBetweenListings;
  queues_ = list_consumers(link_, kJobs);
  known_.clear();
  for (const Consumer& queue : queues_) known_[queue.name] = queue;
  const std::lock_guard lock(mutex_);
  std::erase_if(info_.declined, [&](const auto& run) { return std::ranges::count(queues_, run.first, run_of) == 0; });
  std::erase_if(queues_, [&](const Consumer& queue) {
    return queue.unfinished == 0 || info_.declined.contains(run_of(queue)) ||
           !has_tokens(info_, split_words(queue.description));
  });
  std::ranges::sort(queues_, {}, &Consumer::name);
}

// So a small grading need not wait for the end of a large one.
std::vector<Consumer>::iterator Inbox::choose_queue() {
  auto first = std::ranges::upper_bound(queues_, last_run_, {}, run_of);
  if (first == queues_.end()) {
    first = queues_.begin();
    ++turn_;
  }
  const auto end = std::ranges::upper_bound(queues_, run_of(*first), {}, run_of);
  return first + static_cast<std::ptrdiff_t>(turn_ % (end - first));
}

std::optional<Delivery> Inbox::take() {
  if (announced_.exchange(false) || Clock::now() >= next_listing_) list_queues();
  while (!queues_.empty()) {
    const auto queue = choose_queue();
    std::optional<Message> message = taker_.take(queue->name);
    if (!message) {
      queues_.erase(queue);
    } else if (std::optional<Delivery> delivery = accept(std::move(*message))) {
      last_run_ = delivery->ticket.run;
      return delivery;
    }
  }
  return std::nullopt;
}

std::optional<Delivery> Inbox::accept(Message message) {
  const std::optional<Ticket> ticket = read_ticket(message.subject);
  // A worker may have died between its reply and its acknowledgement, or a grading may have offered the job anew.
  if (!ticket || find(link_, kReplies, ticket->reply_subject())) {
    acknowledge(link_, message.reply);
    return std::nullopt;
  }
  const auto queue = known_.find(consumer_name(ticket->run, ticket->queue));
  if (queue == known_.end()) return std::nullopt;  // it came late, and its run has ended

  // After an outage or a stall, the server hands out again what living workers are still judging.
  std::unique_lock lock(mutex_);
  const auto [held, is_new] =
      held_.try_emplace(message.subject, Held{message.reply, queue->second.timeout / kSignsPerTimeout, Clock::now()});
  if (!is_new) return std::nullopt;
  lock.unlock();
  const bool ours = message.deliveries == 1 || !is_held_elsewhere(message.subject);
  lock.lock();
  held->second.ours = ours;
  held->second.alone = message.deliveries == kMostTries;
  if (ours)
    return Delivery{*ticket, std::move(message.data), message.deliveries, split_words(queue->second.description)};
  held_.erase(held);
  return std::nullopt;
}

bool Inbox::is_held_elsewhere(const std::string& subject) {
  constexpr int kAsks = 4;
  try {
    const std::string reply = private_subject();
    Subscription answers(link_, reply);
    for (int ask = 0; ask < kAsks; ++ask) {
      link_.send(kWhoHolds, subject, reply);
      if (const std::optional<Message> answer = answers.next(kHolderAnswers / kAsks)) return !answer->is_status;
    }
  } catch (const JudgeError&) {
    return false;  // judging it twice does no harm
  }
  return false;
}

void Inbox::answer(const Delivery& delivery, Reply::Kind kind, std::string content) {
  std::unique_lock lock(mutex_);
  Reply reply{kind, std::move(content), info_};
  lock.unlock();
  reply.worker.declined.clear();
  std::erase_if(reply.worker.toolchains, [&](const auto& toolchain) {
    return std::ranges::count(delivery.tokens, toolchain.second.token) == 0;
  });
  store_once(link_, delivery.ticket.reply_subject(), seal(link_, to_bytes(reply)));
  lock.lock();
  const std::string subject = held_.at(delivery.ticket.job_subject()).reply;
  lock.unlock();
  acknowledge(link_, subject);
  release(delivery);
}

void Inbox::release(const Delivery& delivery) {
  const std::lock_guard lock(mutex_);
  held_.erase(delivery.ticket.job_subject());
}

void Inbox::drop_toolchain(const std::string& language) {
  const std::lock_guard lock(mutex_);
  info_.toolchains.erase(language);
  announced_ = true;
}

void Inbox::decline(const std::string& run, const std::string& reason) {
  const std::lock_guard lock(mutex_);
  info_.declined.emplace(run, reason);
  announced_ = true;
}

void Inbox::tell_of_queue(const Message& call) const {
  const std::vector<std::string> words = split_words(call.data);
  if (words.empty()) return;
  bool free = held_.size() < places_ && !info_.declined.contains(run_of({words.front()})) &&
              has_tokens(info_, {words.begin() + 1, words.end()});
  for (const auto& [subject, held] : held_) {
    const Ticket ticket = *read_ticket(subject);
    if (consumer_name(ticket.run, ticket.queue) == words.front()) return link_.send(call.reply, kJudging);
    free = free && !held.alone;
  }
  if (free) link_.send(call.reply, kFree);
}

void Inbox::respond(const Message& call) {
  if (call.subject == kRunStarts) info_.declined.erase(call.data);
  if (call.subject == kRunStarts || call.subject == kNewJobs) announced_ = true;
  if (call.reply.empty()) return;
  if (call.subject == kDiscovery) link_.send(call.reply, to_bytes(info_));
  if (call.subject == kWhoServes) tell_of_queue(call);
  if (call.subject == kWhoHolds && held_.contains(call.data) && held_.at(call.data).ours) link_.send(call.reply, "me");
}

void Inbox::attend(Seconds wait) {
  const std::optional<Message> call = calls_.next(wait);
  const std::lock_guard lock(mutex_);
  if (call) respond(*call);
  for (auto& [subject, held] : held_) {
    if (Clock::now() - held.last_sign < held.between_signs) continue;
    keep_working_on(link_, held.reply);
    held.last_sign = Clock::now();
  }
}

}  // namespace gavel::cluster
