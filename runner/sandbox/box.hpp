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

  // With `landlock_abi` 0, runs are not confined.
  Box(int landlock_abi, const HiddenPaths& hidden, Gate& gate, bool takes_shortcuts, bool may_fork);
  ~Box();

  Outcome run(const Command& command);
  // The outcomes are in the commands' order. If one command ends because another did, their `ended` shows that.
  std::vector<Outcome> run(CommandGroup group);

  // Calls `work`. If one of its runs needs a cold start, calls it again. That program starts cold from then on.
  void settle_forks(const std::function<void()>& work);

  // Throws a JudgeError if a helper has died and cannot be started again.
  void require_helpers();

  // Whether programs may be built and started in quicker ways that give the same.
  bool takes_shortcuts() const { return takes_shortcuts_; }

  std::optional<Turn::Kind> turn() const { return turn_; }

  // Folders of this box's own, emptied by each call: for a tool to write in, for files that are handed to it, for a
  // reference solution to work in, and for a started compiler.
  const fs::path& fresh_scratch();
  const fs::path& fresh_inbox();
  const fs::path& fresh_home();
  const fs::path& fresh_workshop();

 private:
  friend class Sandbox;

  void start(HelperLink& helper, const Command& command);
  Outcome finish(HelperLink& helper, const Command& command);
  std::vector<Outcome> await(const CommandGroup& group);

  TempFolder scratch_;
  TempFolder inbox_;
  TempFolder home_;
  TempFolder workshop_;
  std::vector<std::unique_ptr<HelperLink>> helpers_;  // one for each command of the largest group
  std::optional<Rulesets> rulesets_;
  Fd nothing_;
  Gate& gate_;
  bool takes_shortcuts_;
  std::string warm_library_;             // empty if every run starts cold
  std::set<std::string> cold_programs_;  // by their scripts: a fork of each has been in doubt
  std::optional<Turn::Kind> turn_;
};

}  // namespace gavel
