#pragma once

#include <memory>
#include <optional>

#include "runner/base/temp_folder.hpp"
#include "runner/sandbox/helper_process.hpp"
#include "runner/sandbox/landlock.hpp"
#include "runner/sandbox/run.hpp"

namespace gavel {

// Runs one command at a time, through its own helper process. One thread uses it.
// The program's failure is in the Outcome; the sandbox's own failure is a JudgeError, and a failure that the machine
// may have caused is MachineTrouble.
class Box {
 public:
  // With `landlock_abi` 0, runs are not confined.
  Box(int landlock_abi, const HiddenPaths& hidden);

  Outcome run(const Command& command) {
    start(command);
    return finish();
  }

  // The same in steps, for two programs that talk to each other.
  void start(const Command& command);
  void cancel();
  Outcome finish();
  // Readable once the run has ended.
  int socket() const { return helper_.socket(); }

  // Whether its helper or its partner's has died, so that further runs would fail.
  bool is_broken() const { return broken_ || (partner_ != nullptr && partner_->broken_); }

  // The second box that the other of two such programs needs. See SandboxOptions::partners.
  Box& partner();

  // Two folders of this box's own, emptied by each call: one for a run to write in, one for files handed to it.
  const fs::path& fresh_scratch();
  const fs::path& fresh_inbox();

 private:
  friend class Sandbox;

  [[noreturn]] void lose_helper();

  TempFolder scratch_;
  TempFolder inbox_;
  HelperProcess helper_;
  std::optional<Rulesets> rulesets_;
  Fd nothing_;
  Command current_;  // only its profile, limits and writable folder
  Box* partner_ = nullptr;
  bool running_ = false;
  bool broken_ = false;
};

}  // namespace gavel
