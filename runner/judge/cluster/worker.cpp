// The worker: takes jobs, has them judged, and answers for them whatever happens.

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <thread>

#include "runner/base/interrupt.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/judge/cluster/cluster.hpp"
#include "runner/judge/cluster/file_store.hpp"
#include "runner/judge/cluster/inbox.hpp"
#include "runner/judge/cluster/run_id.hpp"
#include "runner/judge/cluster/run_state.hpp"
#include "runner/judge/cluster/worker_list.hpp"

namespace gavel::cluster {
namespace {

constexpr std::size_t kStatesKept = 4;
constexpr Seconds kStateIdle{60};

WorkerInfo introduce(const std::string& name, Sandbox& sandbox, Builder& builder) {
  WorkerInfo info{release(), random_id(), name, processor_model(), sandbox.names_in_force()};
  for (const Language& language : builder.languages().all()) {
    try {
      info.toolchains[language.id] = {language_token(language),
                                      toolchain_version(language, builder.toolchain(language))};
    } catch (const JudgeError& error) {
      log_debug(error.what());
    }
  }
  if (info.toolchains.empty()) throw JudgeError("no language has a toolchain here: see gavel doctor");
  return info;
}

class Service {
 public:
  Service(const Link& link, const WorkerInfo& info, const Sandbox& sandbox, const Languages& languages,
          ResultPass finish)
      : link_(link), sandbox_(sandbox), languages_(languages), finish_(finish), inbox_(link, info, sandbox.size()) {}

  void work(Box& box) {
    try {
      while (!stopped_) take_turn(box);
    } catch (...) {
      stopped_ = true;
      throw;
    }
  }

  void attend(const std::stop_token& stop) {
    constexpr Seconds kWait{0.05};
    for (bool was_up = true; !stop.stop_requested();) {
      try {
        if (link_.is_up() != was_up) {
          was_up = !was_up;
          log_note((was_up ? "connected again to " : "lost the server; waiting for ") + link_.address());
        }
        inbox_.attend(kWait);
      } catch (const JudgeError&) {
        std::this_thread::sleep_for(kWait);  // if it lasts, the working threads meet it too
      }
    }
  }

 private:
  struct Kept {
    std::string run;
    std::shared_ptr<RunState> state;
    Clock::time_point used;
  };

  // Waits out the server's absence. A server that is there, but has lost the streams, gets only a few tries.
  template <typename Action>
  auto patiently(Action action) {
    for (int tries = 0;; pause_for(kRetryPause)) {
      try {
        return action();
      } catch (const Outage&) {
        if (stopped_ || (link_.is_up() && ++tries == 8)) throw;
      }
    }
  }

  void take_turn(Box& box) {
    std::unique_lock taking(taking_);
    throw_if_interrupted();
    std::optional<Delivery> delivery;
    try {
      if (!stopped_) delivery = inbox_.take();
    } catch (const Outage& error) {
      log_debug(error.what());
    }
    if (!delivery) {
      forget_states([](const Kept& kept) { return Clock::now() - kept.used > kStateIdle; });
      return pause_for(link_.is_up() ? kIdlePause : kRetryPause);
    }
    // A job on its last try has the worker to itself, so that no other is blamed with it, or in its place.
    if (delivery->tries == kMostTries) {
      const std::unique_lock alone(busy_);
      return handle(box, *delivery);
    }
    const std::shared_lock together(busy_);
    taking.unlock();
    handle(box, *delivery);
  }

  void handle(Box& box, const Delivery& delivery) {
    Reply reply{Reply::Kind::lethal,
                fmt::format("{} in turn died or fell silent while judging it", plural(kMostTries, "worker"))};
    try {
      if (delivery.tries <= kMostTries) reply = judge(box, delivery);
    } catch (const Interrupted&) {
      stopped_ = true;
      answer(delivery, {Reply::Kind::handed_back, "the worker was stopped"});
      throw;
    } catch (const std::exception& error) {
      forget_states([&](const Kept& kept) { return kept.run == delivery.ticket.run; });
      log_warning(std::string("a job is handed back: ") + error.what());
      const bool by_server =
          dynamic_cast<const BadCopy*>(&error) != nullptr || dynamic_cast<const Outage*>(&error) != nullptr;
      // With a full disk, say, this worker would fail every job faster than the others could take one.
      if (!by_server) inbox_.decline(delivery.ticket.run, error.what());
      reply = {by_server ? Reply::Kind::failed : Reply::Kind::handed_back, error.what()};
    }
    if (!answer(delivery, reply) && !answer(delivery, {Reply::Kind::handed_back, "its reply was not stored"})) {
      inbox_.release(delivery);  // the server hands it out again
    }
    box.require_helpers();  // a worker without them takes no more jobs
  }

  Reply judge(Box& box, const Delivery& delivery) {
    const auto job = from_bytes<Job>(patiently([&] { return unseal(link_, delivery.envelope); }));
    log_debug("judging " + printable(job.submission.path));
    const std::shared_ptr<RunState> state = state_for(delivery.ticket.run);
    const SubmissionResult result = state->judge(box, job);
    if (result.has_judge_error()) {
      box.require_helpers();
      if (auto fault = drop_broken_toolchain(box, state->builder(), delivery))
        return {Reply::Kind::handed_back, *fault};
      require_room();
    }
    log_note(fmt::format("{}: {}", printable(job.submission.path), to_text(result.verdict)));
    return {Reply::Kind::judged, encode(result)};
  }

  // Another worker's toolchain may work.
  std::optional<std::string> drop_broken_toolchain(Box& box, Builder& builder, const Delivery& delivery) {
    for (const Language& language : builder.languages().all()) {
      if (std::ranges::count(delivery.tokens, language_token(language)) == 0) continue;
      try {
        const Box::Turn turn(box, Box::Turn::kTogether);
        builder.require_working(box, language);
      } catch (const JudgeError& error) {
        log_warning("leaving " + language.name + " to other workers: " + error.what());
        inbox_.drop_toolchain(language.id);
        return error.what();
      }
    }
    return std::nullopt;
  }

  static void require_room() {
    if (Bytes{fs::space(work_folder()).available} < mib(64))
      throw JudgeError(work_folder().string() + ": the disk is full");
  }

  bool answer(const Delivery& delivery, const Reply& reply) {
    try {
      patiently([&] { inbox_.answer(delivery, reply.kind, reply.content); });
      return true;
    } catch (const JudgeError& error) {
      log_warning(std::string("a reply was not stored: ") + error.what());
      if (dynamic_cast<const Outage*>(&error) == nullptr) inbox_.decline(delivery.ticket.run, error.what());
      return false;
    }
  }

  std::shared_ptr<RunState> state_for(const std::string& run) {
    const std::lock_guard lock(keeping_);
    auto kept = std::ranges::find(states_, run, &Kept::run);
    if (kept == states_.end()) {
      const auto fetch = [this](const Blob& blob) { return patiently([&] { return download(link_, blob); }); };
      kept = states_.insert(kept, {run, std::make_shared<RunState>(languages_, sandbox_, fetch, finish_)});
    }
    kept->used = Clock::now();
    states_.splice(states_.begin(), states_, kept);
    if (states_.size() > kStatesKept) states_.pop_back();
    return kept->state;
  }

  void forget_states(const std::function<bool(const Kept&)>& is_done) {
    const std::lock_guard lock(keeping_);
    states_.remove_if(is_done);
  }

  const Link& link_;
  const Sandbox& sandbox_;
  const Languages& languages_;
  ResultPass finish_;
  Inbox inbox_;
  std::atomic<bool> stopped_ = false;
  std::mutex taking_;
  std::shared_mutex busy_;
  std::mutex keeping_;
  std::list<Kept> states_;  // the latest used first
};

}  // namespace

void serve(const Server& server, const std::string& name, Sandbox& sandbox, Builder& builder, ResultPass finish) {
  const WorkerInfo info = introduce(name, sandbox, builder);
  const Link link(server);
  Service service(link, info, sandbox, builder.languages(), finish);
  const std::jthread attendant([&](const std::stop_token& stop) { service.attend(stop); });

  std::vector<std::string> languages;
  languages.reserve(info.toolchains.size());
  for (const auto& [id, toolchain] : info.toolchains) languages.push_back(id);
  log_note(fmt::format("worker {} is ready at {}: {} at a time, in {}", printable(name), link.address(),
                       plural(sandbox.size(), "job"), join(languages, ", ")));
  sandbox.on_each_box([&](Box& box) { service.work(box); });
}

}  // namespace gavel::cluster
