#include "runner/sandbox/box.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/base/text.hpp"
#include "runner/sandbox/protocol.hpp"
#include "runner/sandbox/task_room.hpp"
#include "runner/sandbox/trouble.hpp"

namespace gavel {
namespace {

const fs::path& emptied(const TempFolder& folder) {
  empty_folder(folder.path());
  return folder.path();
}

void note_lost_cgroup() {
  static std::atomic<bool> noted = false;
  if (!noted.exchange(true)) log_note("the cgroup was taken away; going on without it, which changes no verdict");
}

}  // namespace

Box::Box(int landlock_abi, const HiddenPaths& hidden) : helper_(helper_program()), nothing_(sealed_file("")) {
  if (landlock_abi > 0) rulesets_.emplace(landlock_abi, hidden);
}

void Box::start(const Command& command) {
  throw_if_interrupted();
  // An exception can leave a run behind, whose reply must not be taken for the next one's.
  if (running_) {
    cancel();
    protocol::receive<protocol::Reply>(socket());
  }
  if (is_verbose()) log_debug("run: " + join(command.arguments, " "));

  std::vector<int> descriptors{command.input >= 0 ? command.input : nothing_.get()};
  if (command.output >= 0) descriptors.push_back(command.output);
  std::vector<std::string> own_proc_files;
  if (rulesets_) std::ranges::copy_if(command.readable, std::back_inserter(own_proc_files), is_own_proc_file);
  const Fd own_ruleset = own_proc_files.empty() ? Fd() : rulesets_->make(command.readable, command.writable);
  if (rulesets_) {
    descriptors.push_back(own_ruleset ? own_ruleset.get() : rulesets_->get(command.readable, command.writable));
  }
  current_ = {.profile = command.profile, .limits = command.limits, .writable = command.writable};
  const protocol::Request request{.profile = command.profile,
                                  .limits = command.limits,
                                  .argument_count = command.arguments.size(),
                                  .has_output = command.output >= 0,
                                  .piped = command.piped};
  const std::string text = protocol::pack({command.folder, command.writable, join(own_proc_files, " ")}) +
                           protocol::pack(command.arguments) + protocol::pack(command.environment);
  running_ = protocol::send(socket(), request, text, descriptors);
  if (!running_) lose_helper();
}

void Box::cancel() { protocol::send(socket(), protocol::Request{.cancel = true}, ""); }

Outcome Box::finish() {
  wait_readable(socket());
  auto reply = protocol::receive<protocol::Reply>(socket());
  running_ = false;
  if (!reply) lose_helper();
  if (reply->header.failed) {
    if (contains(reply->text, errno_text(EAGAIN))) throw MachineTrouble(reply->text + "; " + task_room().limit);
    throw JudgeError(reply->text);
  }
  if (reply->header.cgroup_lost) note_lost_cgroup();
  Outcome outcome{reply->header.measurement, std::move(reply->text)};
  // What a tool has written is relied on, even if it saw no error.
  if (!outcome.exited_with(0) || (outcome.disk_full && current_.profile == Profile::tool)) {
    rule_out_trouble(current_, outcome);
  }
  return outcome;
}

void Box::lose_helper() {
  broken_ = true;
  throw JudgeError("the sandbox's helper process has died");
}

Box& Box::partner() {
  if (partner_ == nullptr) throw JudgeError("the sandbox was started without helpers for interactive problems");
  return *partner_;
}

const fs::path& Box::fresh_scratch() { return emptied(scratch_); }

const fs::path& Box::fresh_inbox() { return emptied(inbox_); }

}  // namespace gavel
