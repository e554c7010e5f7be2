#include "runner/judge/cluster/dispatch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/judge/cluster/file_store.hpp"
#include "runner/judge/cluster/run_id.hpp"

namespace gavel::cluster {
namespace {

constexpr int kMostFailures = 3;
constexpr int kMostRefusals = 5;
constexpr int kMostRenewals = 2;
constexpr Seconds kTurn{0.1};
constexpr Seconds kQuietBeforeAudit{3};
constexpr Seconds kBeforeWarning{2};

// While another grading is making the same streams, the server refuses requests about them with assorted errors.
template <typename Request>
auto with_retries(Request request) {
  for (int failures = 1;; ++failures) {
    try {
      return request();
    } catch (const Outage&) {
      throw;
    } catch (const JudgeError&) {
      if (failures == kMostRefusals) throw;
    }
    pause_for(kRetryPause);
  }
}

// Reports use these as indexes.
void require_sound(const SubmissionResult& result) {
  const auto is_known = [](Verdict verdict) { return std::ranges::count(kVerdicts, verdict) > 0; };
  const auto is_sound = [&](const TestResult& test) {
    return is_known(test.verdict) && (!test.first_try || is_known(test.first_try->verdict));
  };
  const auto is_listed = [&](std::optional<std::size_t> test) { return !test || *test < result.tests.size(); };
  if (!is_known(result.verdict) || !std::ranges::all_of(result.tests, is_sound) ||
      !std::ranges::all_of(result.groups, is_known, &GroupResult::verdict) || !is_listed(result.deciding_test) ||
      !is_listed(result.verdicts_test) || !std::ranges::all_of(result.losses, is_listed, &Loss::test)) {
    throw JudgeError("its result is malformed");
  }
}

}  // namespace

Dispatch::Dispatch(const Settings& settings, const Link& link, RunQueue& queue, Discovery& discovery,
                   WorkerList& worker_list, const GradeOptions& options, Observer& observer)
    : settings_(settings),
      link_(link),
      queue_(queue),
      discovery_(discovery),
      worker_list_(worker_list),
      options_(options),
      progress_(observer) {}

Dispatch::Shipment& Dispatch::shipment_of(const Problem& problem) {
  Shipment& shipment = shipments_[problem.task.name];
  if (shipment.bundle) return shipment;
  progress_.show("reading " + problem.task.name);
  if (options_.rejudge) note_rejudge(cache_folder(), problem.task.name, queue_.run());
  const std::string epoch = options_.rejudge ? queue_.run() : last_rejudge(cache_folder(), problem.task.name);
  shipment.bundle = sealed_file(to_bytes(make_bundle(problem, options_, epoch, shipment.files)));
  shipment.blob = blob_of(shipment.bundle.get());
  return shipment;
}

void Dispatch::add(const Problem& problem, const Needs& needs, SubmissionResult& result) {
  std::vector<std::string> tokens;
  tokens.reserve(needs.size());
  for (const auto& [id, language] : needs) tokens.push_back(language_token(*language));
  Offer made{.shipment = &shipment_of(problem), .line = &lines_[tokens]};
  made.line->needs = needs;
  made.content = to_bytes(Job{made.shipment->blob, result.submission});
  made.id = Fingerprint().add(made.content).add(tokens).finish().substr(0, 32);
  const auto [place, is_new] = offers_.emplace(made.id, made);
  place->second.results.push_back(&result);
  if (!is_new) return;
  order_.push_back(&place->second);
  ++made.line->unfinished;
  ++unfinished_;
}

bool Dispatch::run() {
  // If a resumed run's problems or options have changed, so have its queues' names, and the old ones are withdrawn.
  for (auto& [tokens, line] : lines_) {
    Fingerprint name;
    for (const auto& [problem, shipment] : shipments_) name.add(shipment.blob.hash);
    line.name = name.add(tokens).finish().substr(0, 16);
  }
  while (unfinished_ > 0) {
    try {
      take_turn();
      if (std::exchange(outage_since_, {})) log_note("the server is back");
    } catch (const Outage& outage) {
      wait_out(outage);
    } catch (const NoWorker&) {
      throw;  // a report of nothing but JEs must not replace a good one
    } catch (const JudgeError& error) {
      // Its disk may be full. What has been judged is still worth its report.
      gave_up_ = true;
      for (Offer* offer : order_) fail(*offer, error.what());
    }
  }
  return !gave_up_;
}

void Dispatch::take_turn() {
  throw_if_interrupted();
  if (synchronised_at_ != link_.reconnections()) synchronise();
  discovery_.update(worker_list_);
  const bool news = collect();
  if (!unoffered_.empty()) {
    offer_some();
  } else if (!news) {
    if (Clock::now() - last_news_ > kQuietBeforeAudit) audit();
    pause_for(kIdlePause);
  }
  if (unoffered_.empty()) renew_stalled_queues();
  watch_workers();
}

void Dispatch::wait_out(const Outage& outage) {
  const Seconds wait = settings_.wait.value_or(kWaitForReturn);
  synchronised_at_.reset();
  for (auto& [tokens, line] : lines_) line.unserved_since.reset();
  if (!outage_since_) {
    outage_since_ = Clock::now();
    log_warning(fmt::format("{}; waiting up to {} for it", outage.what(), to_text(wait)));
  }
  pause_for(kRetryPause);
  if (Clock::now() - *outage_since_ < wait) return;
  gave_up_ = true;
  for (Offer* offer : order_) fail(*offer, outage.what());
}

// Assumes nothing of what the server holds: it may be new, or have come back with everything, or with nothing.
void Dispatch::synchronise() {
  const std::uint64_t reconnections = link_.reconnections();
  std::map<std::string, std::vector<std::string>> queues;
  for (const auto& [tokens, line] : lines_) {
    if (line.unfinished > 0) queues[line.name] = tokens;
  }
  const Seconds kept = with_retries([&] { return queue_.open(queues, settings_.worker_timeout, settings_.expiry); });
  files_good_for_ = kept > Seconds() ? kept / 2 : Seconds::max();
  for (auto& [problem, shipment] : shipments_) shipment.sent_for = -1;
  if (!std::exchange(started_, true)) link_.send(kRunStarts, queue_.run());
  while (collect()) throw_if_interrupted();
  unoffered_.assign(order_.begin(), order_.end());
  synchronised_at_ = reconnections;
}

// Returns whether there was any reply.
bool Dispatch::collect() {
  const Clock::time_point started = Clock::now();
  bool any = false;
  while (Clock::now() - started < kTurn) {
    const auto reply = queue_.next_reply();
    if (!reply) break;
    any = true;
    last_news_ = Clock::now();
    const auto offer = offers_.find(reply->first.job);
    if (offer != offers_.end() && !offer->second.done) take_in(offer->second, reply->first.attempt, reply->second);
  }
  const std::size_t finished = offers_.size() - unfinished_;
  progress_.show(static_cast<double>(finished) / static_cast<double>(offers_.size()),
                 fmt::format("{}/{}  on {}", finished, offers_.size(), plural(worker_list_.size(), "worker")));
  return any;
}

void Dispatch::take_in(Offer& offer, int attempt, const std::string& envelope) {
  if (offer.line->watchdog) offer.line->watchdog->reset();
  offer.line->renewals = 0;
  Reply reply;
  try {
    reply = from_bytes<Reply>(unseal(link_, envelope));
    if (reply.kind == Reply::Kind::judged) return accept(offer, reply);
  } catch (const Outage&) {
    throw;
  } catch (const JudgeError& error) {
    reply.kind = Reply::Kind::failed;
    reply.content = std::string("its reply cannot be read: ") + error.what();
  }
  if (attempt < offer.attempt) return;
  if (reply.kind == Reply::Kind::lethal) return fail(offer, reply.content);
  const std::string reason = fmt::format("on {}, {}", reply.worker.name, reply.content);
  if (reply.kind == Reply::Kind::failed && ++offer.failures == kMostFailures) {
    return fail(offer, fmt::format("it was tried {} times; {}", kMostFailures, reason));
  }
  log_debug(printable(offer.results.front()->submission.path + " is offered again: " + reason));
  offer.attempt = attempt + 1;
  unoffered_.push_back(&offer);
}

void Dispatch::accept(Offer& offer, const Reply& reply) {
  const WorkerInfo& info = reply.worker;
  SubmissionResult result;
  decode(reply.content, result);
  require_sound(result);
  result.worker = info.name;
  pictures_.admit(result);
  settle(offer, result);

  for (const std::string& warning : worker_list_.compare(info, offer.line->needs)) log_warning(warning);
  WorkerSummary& worker =
      workers_.emplace(info.name, WorkerSummary{info.name, info.processor, info.sandbox}).first->second;
  std::erase_if(worker.sandbox, [&](const std::string& layer) { return std::ranges::count(info.sandbox, layer) == 0; });
  for (const auto& [language, toolchain] : info.toolchains) worker.toolchains[language] = toolchain.version;
}

void Dispatch::send_files(const std::vector<Original>& files, Seconds good_for) {
  for (const Original& original : files) {
    const Fd file = open_file(original.path);
    if (original.blob.size > mib(1)) progress_.show("sending " + original.path.filename().string());
    try {
      upload(link_, original.blob, file.get(), good_for);
    } catch (const InputError& error) {
      throw InputError(original.path.string() + ": " + error.what());
    }
  }
}

void Dispatch::offer_some() {
  for (const auto started = Clock::now(); !unoffered_.empty() && Clock::now() - started < kTurn;
       unoffered_.pop_front()) {
    Offer& offer = *unoffered_.front();
    if (offer.done) continue;
    // After a failure, the server's copies are not to be trusted.
    const Seconds good_for = offer.failures > 0 ? Seconds() : files_good_for_;
    try {
      if (Shipment& shipment = *offer.shipment; shipment.sent_for < offer.failures) {
        send_files(shipment.files, good_for);
        upload(link_, shipment.blob, shipment.bundle.get(), good_for);
        shipment.sent_for = offer.failures;
      }
      queue_.offer(offer.line->name, offer.id, offer.attempt, offer.content);
    } catch (const InputError& error) {
      fail(offer, error.what());
    }
  }
  last_news_ = Clock::now();
  link_.send(kNewJobs, "");
}

// A queue that is idle while its jobs have no result has lost them: they expired, or someone purged the stream.
void Dispatch::audit() {
  std::map<std::string, bool> busy = queue_.busy_queues();
  last_news_ = Clock::now();
  if (collect()) return;
  for (const auto& [tokens, line] : lines_) {
    if (line.unfinished == 0 || busy[line.name]) continue;
    log_debug("the server has lost " + plural(line.unfinished, "job") + "; offering them again");
    queue_.withdraw(line.name);
    synchronised_at_.reset();
  }
}

// The server counts such a queue's jobs as waiting or in hand, so the audit sees nothing wrong.
void Dispatch::renew_stalled_queues() {
  // A dead worker's job is handed out again after the timeout, and its taker first asks around.
  const Seconds patience = settings_.worker_timeout + kQuietBeforeAudit;
  for (auto& [tokens, line] : lines_) {
    if (line.unfinished == 0) continue;
    if (!line.watchdog)
      line.watchdog = std::make_unique<Watchdog>(link_, consumer_name(queue_.run(), line.name), tokens);
    if (Seconds(line.watchdog->seconds_stalled()) < patience) continue;
    line.watchdog->reset();
    const std::string fault = "the server at " + link_.address() + " hands out no job, though a worker is free";
    if (line.renewals++ < kMostRenewals) {
      log_warning(fault + "; making its queue anew");
      queue_.withdraw(line.name);
      synchronised_at_.reset();
      continue;
    }
    gave_up_ = true;
    for (Offer* offer : order_) {
      if (offer->line == &line) fail(*offer, fault);
    }
  }
}

void Dispatch::watch_workers() {
  if (Clock::now() - last_watch_ < kTurn) return;
  last_watch_ = Clock::now();
  std::map<const Line*, std::string> overdue;
  bool any_hope = false;
  for (auto& [tokens, line] : lines_) {
    if (line.unfinished == 0) continue;
    const std::string obstacle = worker_list_.obstacle(line.needs, queue_.run());
    if (obstacle.empty()) {
      for (const std::string& warning : worker_list_.compare_all(line.needs)) log_warning(warning);
      line.was_served = true;
      line.unserved_since.reset();
      line.warned = false;
    } else if (!line.unserved_since) {
      line.unserved_since = Clock::now();
    }
    const Seconds wait = settings_.wait.value_or(line.was_served ? kWaitForReturn : kFirstWait);
    const Seconds waited = line.unserved_since ? Clock::now() - *line.unserved_since : Seconds(-1);
    if (waited >= std::min(wait, kBeforeWarning) && !std::exchange(line.warned, true)) {
      log_warning(fmt::format("{}; waiting for one to take {}", obstacle, plural(line.unfinished, "submission")));
    }
    if (waited >= wait) overdue[&line] = obstacle;
    any_hope = any_hope || waited < wait;
  }
  // While other jobs keep the grading going, a worker for these may yet join.
  if (any_hope || overdue.empty()) return;
  if (worker_list_.size() == 0 && workers_.empty()) throw NoWorker(worker_list_, link_);
  gave_up_ =
      worker_list_.size() == 0 || std::ranges::any_of(overdue, [](const auto& line) { return line.first->was_served; });
  for (Offer* offer : order_) fail(*offer, overdue[offer->line]);
}

void Dispatch::fail(Offer& offer, const std::string& reason) {
  if (offer.done) return;
  SubmissionResult result{.language = offer.results.front()->language, .package_verdict = Verdict::JE};
  static_cast<ExplainedVerdict&>(result) = {Verdict::JE, reason};
  settle(offer, result);
}

void Dispatch::settle(Offer& offer, const SubmissionResult& found) {
  for (SubmissionResult* result : offer.results) {
    Submission submission = std::move(result->submission);
    *result = found;
    result->submission = std::move(submission);
  }
  offer.done = true;
  --offer.line->unfinished;
  --unfinished_;
}

std::vector<WorkerSummary> Dispatch::workers() const {
  std::vector<WorkerSummary> list;
  list.reserve(workers_.size());
  for (const auto& [name, worker] : workers_) list.push_back(worker);
  return list;
}

}  // namespace gavel::cluster
