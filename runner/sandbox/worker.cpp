#include "runner/sandbox/worker.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/base/text.hpp"
#include "runner/sandbox/protocol.hpp"

namespace gavel {
namespace {

const fs::path& emptied(const TempFolder& folder) {
  empty_folder(folder.path());
  return folder.path();
}

}  // namespace

Worker::Worker(int landlock_abi, const HiddenPaths& hidden) : helper_(helper_program()), nothing_(sealed_file("")) {
  if (landlock_abi > 0) rulesets_.emplace(landlock_abi, hidden);
}

void Worker::start(const Command& command) {
  throw_if_interrupted();
  // An exception can leave a run behind, whose reply must not be taken for the next one's.
  if (running_) {
    cancel();
    protocol::receive<protocol::Reply>(socket());
  }
  if (is_verbose()) log_debug("run: " + join(command.arguments, " "));

  std::vector<int> descriptors{command.input >= 0 ? command.input : nothing_.get()};
  if (command.output >= 0) descriptors.push_back(command.output);
  if (rulesets_) descriptors.push_back(rulesets_->get(command.readable, command.writable));
  const protocol::Request request{.profile = command.profile,
                                  .limits = command.limits,
                                  .argument_count = command.arguments.size(),
                                  .has_output = command.output >= 0,
                                  .piped = command.piped};
  const std::string text = protocol::pack({command.folder, command.writable}) + protocol::pack(command.arguments) +
                           protocol::pack(command.environment);
  running_ = protocol::send(socket(), request, text, descriptors);
  if (!running_) lose_helper();
}

void Worker::cancel() { protocol::send(socket(), protocol::Request{.cancel = true}, ""); }

Outcome Worker::finish() {
  wait_readable(socket());
  auto reply = protocol::receive<protocol::Reply>(socket());
  running_ = false;
  if (!reply) lose_helper();
  if (reply->header.failed) throw JudgeError(reply->text);
  return {reply->header.measurement, std::move(reply->text)};
}

void Worker::lose_helper() {
  broken_ = true;
  throw JudgeError("the sandbox's helper process has died");
}

Worker& Worker::partner() {
  if (partner_ == nullptr) throw JudgeError("the sandbox was started without helpers for interactive problems");
  return *partner_;
}

const fs::path& Worker::fresh_scratch() { return emptied(scratch_); }

const fs::path& Worker::fresh_inbox() { return emptied(inbox_); }

}  // namespace gavel
