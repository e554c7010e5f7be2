#include "runner/judge/cluster/watchdog.hpp"

#include "runner/base/text.hpp"
#include "runner/judge/cluster/layout.hpp"

namespace gavel::cluster {

constexpr auto kBetweenAskings = std::chrono::seconds(1);

Watchdog::Watchdog(const Link& link, const std::string& consumer, const std::vector<std::string>& tokens)
    : link_(link), question_(consumer + " " + join(tokens, " ")), answers_(link, subject_) {
  reset();
}

int Watchdog::seconds_stalled() {
  if (Clock::now() < due_) return stalled_;
  bool free = false;
  bool judging = false;
  while (const std::optional<Message> answer = answers_.next({})) {
    free = free || answer->data == kFree;
    judging = judging || answer->data == kJudging;
  }
  // While all are busy with other gradings, the queue is neither cleared nor blamed.
  stalled_ = judging ? 0 : stalled_ + (free ? 1 : 0);
  due_ = Clock::now() + kBetweenAskings;
  link_.send(kWhoServes, question_, subject_);
  return stalled_;
}

void Watchdog::reset() {
  stalled_ = 0;
  due_ = Clock::now() + kBetweenAskings;
}

}  // namespace gavel::cluster
