#include "runner/cluster/inbox.hpp"

#include <algorithm>

#include "runner/cluster/file_store.hpp"

namespace gavel::cluster {
namespace {

constexpr auto kBetweenListings = std::chrono::seconds(1);
constexpr int kSignsPerTimeout = 5;

bool has_tokens(const Card& card, const std::vector<std::string>& tokens) {
  return !tokens.empty() && std::ranges::all_of(tokens, [&](const std::string& token) {
    return std::ranges::any_of(card.skills, [&](const auto& skill) { return skill.second.token == token; });
  });
}

}  // namespace

Inbox::Inbox(const Link& link, Card card)
    : link_(link), taker_(link, kJobs), calls_(link, kRollCall), card_(std::move(card)) {}

void Inbox::list_queues() {
  next_listing_ = Clock::now() + kBetweenListings;
  queues_ = list_consumers(link_, kJobs);
  known_.clear();
  for (const Consumer& queue : queues_) known_[queue.name] = queue;
  const std::lock_guard lock(mutex_);
  std::erase_if(queues_, [&](const Consumer& queue) {
    return queue.unfinished == 0 || !has_tokens(card_, split_words(queue.description));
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

  const std::lock_guard lock(mutex_);
  // After a long outage the server hands out again what we are still working on.
  const Held held{message.reply, queue->second.timeout / kSignsPerTimeout, Clock::now()};
  if (!held_.insert_or_assign(message.subject, held).second) return std::nullopt;
  return Delivery{*ticket, std::move(message.data), message.deliveries, split_words(queue->second.description)};
}

void Inbox::answer(const Delivery& delivery, Reply::Kind kind, std::string content) {
  std::unique_lock lock(mutex_);
  Reply reply{kind, std::move(content), card_};
  lock.unlock();
  std::erase_if(reply.worker.skills,
                [&](const auto& skill) { return std::ranges::count(delivery.tokens, skill.second.token) == 0; });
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

void Inbox::drop_skill(const std::string& language) {
  const std::lock_guard lock(mutex_);
  card_.skills.erase(language);
  announced_ = true;
}

void Inbox::attend(Seconds wait) {
  const std::optional<Message> call = calls_.next(wait);
  if (call && !call->data.empty()) announced_ = true;
  const std::lock_guard lock(mutex_);
  if (call && !call->reply.empty()) link_.send(call->reply, to_bytes(card_));
  for (auto& [subject, held] : held_) {
    if (Clock::now() - held.last_sign < held.between_signs) continue;
    keep_working_on(link_, held.reply);
    held.last_sign = Clock::now();
  }
}

}  // namespace gavel::cluster
