#pragma once

#include <memory>
#include <optional>
#include <set>

#include "runner/base/temp_folder.hpp"
#include "runner/sandbox/gate.hpp"
#include "runner/sandbox/landlock.hpp"
#include "runner/sandbox/run.hpp"

namespace gavel {

class HelperLink;

// Runs one command, or one group of them, at a time. One thread uses it, and the sandbox has one for each job.
// The program's failure is in the Outcome; the sandbox's own failure is a JudgeError, and a failure that the machine
// may have caused is MachineTrouble.
class Box {
 public:
  // Holds the machine for a piece of work: together with the other boxes, or alone. Turns do not nest.
  class Turn {
   public:
    enum Kind { kTogether, kAlone };
    Turn(Box& box, Kind kind);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { box_.turn_.reset(); }

   private:
    Box& box_;
    std::shared_lock<std::shared_mutex> together_;
    std::unique_lock<std::shared_mutex> alone_;
  };

  // With `landlock_abi` 0, runs are not confined. `has_room` is for processes that wait between runs.
  Box(int landlock_abi, const HiddenPaths& hidden, Gate& gate, bool takes_shortcuts, bool has_room);
  ~Box();

  Outcome run(const Command& command);
  // The outcomes are in the commands' order. If one command ends because another did, their `ended` shows that.
  std::vector<Outcome> run(CommandGroup group);

  // For a search, in which nearly every case shows nothing. Calls `finds_nothing` with Python's runs forked from
  // started interpreters. If it returns false or throws, it is called again with cold starts, and that call decides. No
  // run is forked anywhere else.
  void screen(const std::function<bool()>& finds_nothing);

  // A box may keep one tool running beside its runs, under a helper of its own. This server reads questions, and
  // answers each in one write. Both must fit in PIPE_BUF bytes. A second run, which is to settle a doubt, does without
  // it.
  bool may_use_server() const { return takes_shortcuts_ && has_room_ && turn_ != Turn::kAlone; }
  bool has_server(const std::string& name) const;
  // Ends any other. The command's limits are for its whole life.
  void start_server(const std::string& name, Command command);
  // If no answer comes in time, it ends the server and returns nothing.
  std::string ask_server(std::string_view question, Seconds patience);
  const fs::path& server_folder() const { return server_folder_.path(); }

  // Throws a JudgeError if a helper has died and cannot be started again.
  void require_helpers();

  // Whether programs may be built and started in quicker ways that give the same.
  bool takes_shortcuts() const { return takes_shortcuts_; }

  std::optional<Turn::Kind> turn() const { return turn_; }

  // Folders of this box's own, emptied by each call: for a tool to write in, for files that are handed to it, for a
  // reference solution to work in, and for the server.
  const fs::path& fresh_scratch();
  const fs::path& fresh_inbox();
  const fs::path& fresh_home();
  const fs::path& fresh_server_folder();

 private:
  friend class Sandbox;
  struct Server;

  bool may_fork(const Command& command);
  void start(HelperLink& helper, const Command& command);
  Outcome finish(HelperLink& helper, const Command& command);
  std::vector<Outcome> await(const CommandGroup& group);

  TempFolder scratch_;
  TempFolder inbox_;
  TempFolder home_;
  TempFolder server_folder_;
  std::unique_ptr<Server> server_;
  std::vector<std::unique_ptr<HelperLink>> helpers_;  // one for each command of the largest group
  std::optional<Rulesets> rulesets_;
  Fd nothing_;
  Gate& gate_;
  bool takes_shortcuts_;
  bool has_room_;
  std::string warm_library_;             // empty if every run starts cold
  std::set<std::string> cold_programs_;  // by their scripts: each has needed a second run
  bool is_screening_ = false;
  bool has_forked_ = false;  // in this screening
  std::optional<Turn::Kind> turn_;
};

}  // namespace gavel
