#include "runner/sandbox/box.hpp"

#include <algorithm>
#include <climits>
#include <list>
#include <numeric>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/base/text.hpp"
#include "runner/sandbox/helper_link.hpp"
#include "runner/sandbox/relay.hpp"
#include "runner/sandbox/trouble.hpp"

namespace gavel {
namespace {

// A server mostly waits, and watching it as closely as a run would cost more than it saves.
constexpr std::chrono::milliseconds kServerSamplePeriod{100};

const fs::path& emptied(const TempFolder& folder) {
  empty_folder(folder.path());
  return folder.path();
}

int milliseconds_until(Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  return std::max(static_cast<int>(left.count()), 0);
}

}  // namespace

struct Box::Server {
  std::string name;
  HelperLink helper;
  Pipe questions = make_pipe();  // both ends stay open, so a question to a dead server raises no SIGPIPE
  Pipe answers = make_pipe();
};

Box::Turn::Turn(Box& box, Kind kind) : box_(box) {
  if (kind == kAlone) {
    alone_ = box.gate_.alone();
  } else {
    together_ = box.gate_.together();
  }
  box.turn_ = kind;
}

Box::Box(int landlock_abi, const HiddenPaths& hidden, Gate& gate, bool takes_shortcuts, bool has_room)
    : nothing_(sealed_file("")), gate_(gate), takes_shortcuts_(takes_shortcuts), has_room_(has_room) {
  if (landlock_abi > 0) rulesets_.emplace(landlock_abi, hidden);
  // LD_PRELOAD has no way to quote.
  const fs::path library = warm_library();
  if (takes_shortcuts && has_room && is_file(library) && library.native().find_first_of(" :$") == std::string::npos)
    warm_library_ = library;
}

Box::~Box() = default;

// A second run is cold, so that it settles a doubt about the first. So are all that follow, or a program that fails
// only now and then would have to fail twice running.
bool Box::may_fork(const Command& command) {
  if (!is_screening_ || command.script == 0 || warm_library_.empty()) return false;
  if (turn_ == Turn::kAlone) cold_programs_.insert(command.arguments[command.script]);
  return !cold_programs_.contains(command.arguments[command.script]);
}

void Box::start(HelperLink& helper, const Command& command) {
  throw_if_interrupted();
  if (is_verbose()) log_debug("run: " + join(command.arguments, " "));

  std::vector<int> descriptors{command.input >= 0 ? command.input : nothing_.get()};
  if (command.output >= 0) descriptors.push_back(command.output);
  if (const auto& ends = command.terminal)
    descriptors.insert(descriptors.end(), {ends->keyboard, ends->program, ends->log});
  std::vector<std::string> own_proc_files;
  if (rulesets_) std::ranges::copy_if(command.readable, std::back_inserter(own_proc_files), is_own_proc_file);
  const bool needs_own = rulesets_ && !(own_proc_files.empty() && command.named_pipes.empty());
  const Fd own_ruleset = needs_own ? rulesets_->make(command.readable, command.writable, command.named_pipes) : Fd();
  const bool is_warm = rulesets_ && !needs_own && may_fork(command);
  std::vector<std::string> with_library;
  if (is_warm) {
    descriptors.push_back(nothing_.get());
    with_library = command.readable;
    with_library.push_back(warm_library_);
  }
  if (rulesets_) {
    descriptors.push_back(own_ruleset ? own_ruleset.get()
                                      : rulesets_->get(is_warm ? with_library : command.readable, command.writable));
  }
  const protocol::Request request{.profile = command.profile,
                                  .limits = command.limits,
                                  .argument_count = command.arguments.size(),
                                  .warm_script = is_warm ? command.script : 0,
                                  .has_output = command.output >= 0,
                                  .piped = command.piped,
                                  .has_terminal = command.terminal.has_value()};
  const std::string text = protocol::pack({command.folder, command.writable, join(own_proc_files, " "), warm_library_,
                                           join(with_library, "\n")}) +
                           protocol::pack(command.arguments) + protocol::pack(command.environment);
  helper.start(request, text, descriptors);
}

Outcome Box::finish(HelperLink& helper, const Command& command) {
  Outcome outcome = helper.finish();
  if (outcome.warm && is_verbose()) log_debug("that run was forked from a started interpreter");
  has_forked_ |= outcome.warm;
  // What a tool has written is relied on, even if it saw no error.
  if (!outcome.exited_with(0) || (outcome.disk_full && command.profile == Profile::tool)) {
    rule_out_trouble(command, outcome);
  }
  return outcome;
}

void Box::screen(const std::function<bool()>& finds_nothing) {
  has_forked_ = false;
  is_screening_ = true;
  bool is_settled = false;
  try {
    is_settled = finds_nothing();
  } catch (const std::runtime_error&) {
    is_screening_ = false;
    if (!has_forked_) throw;
  }
  is_screening_ = false;
  if (is_settled || !has_forked_) return;
  log_debug("a forked run has found something, so it is repeated with cold starts");
  if (finds_nothing()) warm_library_.clear();  // the two ways differ, so forks prove nothing here
}

Outcome Box::run(const Command& command) {
  start(*helpers_.front(), command);
  return finish(*helpers_.front(), command);
}

// Each helper keeps its program's pipes open until it has noted the time of its end.
std::vector<Outcome> Box::run(CommandGroup group) {
  std::vector<Command>& commands = group.commands;
  if (commands.size() > helpers_.size()) {
    throw JudgeError("the sandbox was not started for " + plural(commands.size(), "program") + " at a time");
  }
  // They end once the pipes are closed, so they must outlive those.
  std::list<Relay> relays;
  std::vector<Pipe> pipes;
  for (const CommandGroup::Link& link : group.pipes) {
    Pipe& pipe = pipes.emplace_back(make_pipe());
    if (group.overhear) relays.emplace_back(pipe, std::bind_front(group.overhear, link));
    commands.at(link.from).output = pipe.write.get();
    commands.at(link.from).piped = true;
    commands.at(link.to).input = pipe.read.get();
  }
  try {
    const Clock::time_point before_start = Clock::now();
    for (std::size_t index = 0; index < commands.size(); ++index) {
      start(*helpers_[index], commands[index]);
    }
    for (std::size_t index = 0; index < pipes.size(); ++index) {
      if (group.pipes[index].from != group.held_open) pipes[index].write.close();
      if (group.pipes[index].to != group.held_open) pipes[index].read.close();
    }
    const bool paused = Clock::now() - before_start > kPause;

    std::vector<Outcome> outcomes = await(group);
    // The earlier ones may have been left waiting for the last.
    for (std::size_t index = 0; index + 1 < outcomes.size(); ++index) outcomes[index].disturbed |= paused;
    return outcomes;
  } catch (const JudgeError&) {
    for (const auto& helper : helpers_) helper->cancel();
    throw;
  }
}

std::vector<Outcome> Box::await(const CommandGroup& group) {
  std::vector<Outcome> outcomes(group.commands.size());
  std::vector<std::size_t> running(outcomes.size());
  std::iota(running.begin(), running.end(), 0);
  constexpr Clock::time_point kNever = Clock::time_point::max();
  Clock::time_point deadline = kNever;
  while (!running.empty()) {
    std::vector<int> sockets(running.size());
    std::ranges::transform(running, sockets.begin(), [&](std::size_t index) { return helpers_[index]->socket(); });
    const auto ready = wait_readable_any(sockets, deadline == kNever ? -1 : milliseconds_until(deadline));
    if (!ready) {
      for (const auto& helper : helpers_) helper->cancel();
      deadline = kNever;
      continue;
    }
    const std::size_t index = running[*ready];
    std::erase(running, index);
    outcomes[index] = finish(*helpers_[index], group.commands[index]);
    if (running.empty() || !group.on_end) continue;
    if (const std::optional<Seconds> grace = group.on_end(index, outcomes[index])) {
      deadline = std::min(deadline, Clock::now() + std::chrono::duration_cast<Clock::duration>(*grace));
    }
  }
  return outcomes;
}

bool Box::has_server(const std::string& name) const { return server_ && server_->name == name; }

void Box::start_server(const std::string& name, Command command) {
  server_.reset();
  std::unique_ptr<Server> server(new Server{name, HelperLink(helpers_.front()->settings())});
  command.input = server->questions.read.get();
  command.output = server->answers.write.get();
  command.piped = true;
  command.limits.sample_period = kServerSamplePeriod;
  start(server->helper, command);
  server->answers.write.close();
  server_ = std::move(server);
}

std::string Box::ask_server(std::string_view question, Seconds patience) {
  // Only a server that has answered is put back, so a late answer is never taken for that of the next question.
  std::unique_ptr<Server> server = std::move(server_);
  write_all(server->questions.write.get(), question);
  const int answers = server->answers.read.get();
  if (!wait_readable(answers, static_cast<int>(patience / std::chrono::milliseconds(1)))) return {};
  std::string answer(PIPE_BUF, '\0');
  answer.resize(read_some(answers, answer.data(), answer.size()));
  if (!answer.empty()) server_ = std::move(server);
  return answer;
}

void Box::require_helpers() {
  for (const auto& helper : helpers_) helper->revive();
}

const fs::path& Box::fresh_scratch() { return emptied(scratch_); }

const fs::path& Box::fresh_inbox() { return emptied(inbox_); }

const fs::path& Box::fresh_home() { return emptied(home_); }

const fs::path& Box::fresh_server_folder() { return emptied(server_folder_); }

}  // namespace gavel
