#include "runner/sandbox/helper_link.hpp"

#include <atomic>
#include <cerrno>

#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/base/text.hpp"
#include "runner/sandbox/task_room.hpp"

namespace gavel {
namespace {

constexpr const char* kHelperDied = "the sandbox's helper process has died";

void note_lost_cgroup() {
  static std::atomic<bool> noted = false;
  if (!noted.exchange(true)) log_note("the cgroup was taken away; going on without it, which changes no verdict");
}

}  // namespace

void HelperLink::launch() {
  process_.emplace(helper_program());
  protocol::send(socket(), settings_.setup, settings_.text);
}

std::vector<std::string> HelperLink::await_ready() {
  const auto ready = protocol::receive<protocol::Ready>(socket());
  std::vector<std::string> reasons = protocol::unpack(ready ? ready->text : "");
  if (reasons.size() == protocol::kLayerCount) return reasons;
  process_.reset();
  throw JudgeError(helper_program().string() + " failed to start");
}

void HelperLink::revive() {
  if (process_) return;
  std::error_code gone;
  if (fs::last_write_time(helper_program(), gone) != settings_.program_date) {
    throw JudgeError(std::string(kHelperDied) + ", and " + helper_program().string() + " has changed; restart gavel");
  }
  log_debug("starting another helper");
  launch();
  const std::vector<std::string> why_not = await_ready();
  // The other layers change no verdict.
  for (const protocol::Layer layer : {protocol::kSeccomp, protocol::kSupervision}) {
    if (why_not[layer].empty() || !settings_.why_not[layer].empty()) continue;
    process_.reset();
    throw JudgeError(std::string(kHelperDied) + ", and a new one cannot confine programs: " + why_not[layer]);
  }
}

void HelperLink::start(const protocol::Request& request, std::string_view text, const std::vector<int>& descriptors) {
  // An exception can leave a run behind, whose reply must not be taken for the next one's.
  if (running_) {
    cancel();
    protocol::receive<protocol::Reply>(socket());
    running_ = false;
  }
  // A helper that died while it was idle costs no run.
  for (int tries = 0; tries < 2; ++tries) {
    revive();
    running_ = protocol::send(socket(), request, text, descriptors);
    if (running_) return;
    process_.reset();
  }
  throw MachineTrouble(kHelperDied);
}

void HelperLink::cancel() {
  if (running_) protocol::send(socket(), protocol::Request{.cancel = true}, "");
}

Outcome HelperLink::finish() {
  wait_readable(socket());
  auto reply = protocol::receive<protocol::Reply>(socket());
  running_ = false;
  if (!reply) {
    process_.reset();
    throw MachineTrouble(kHelperDied);
  }
  if (reply->header.failed) {
    if (contains(reply->text, errno_text(EAGAIN))) throw MachineTrouble(reply->text + "; " + task_room().limit);
    throw JudgeError(reply->text);
  }
  if (reply->header.cgroup_lost) note_lost_cgroup();
  return {reply->header.measurement, std::move(reply->text)};
}

void HelperLink::hang_up() {
  if (process_) process_->hang_up();
}

}  // namespace gavel
