#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "runner/sandbox/helper/launch.hpp"

namespace gavel {

// An interpreter that has started for one script, under that script's Landlock rules and limits, and waits before it
// opens it. It never gets a run's input, output or arguments.
class Interpreter {
 public:
  // Null if it does not come to wait, or does anything else that a fork could not repeat. `on_nothing` gives it
  // an empty file for the program.
  static std::unique_ptr<Interpreter> start(const Job& job, bool on_nothing);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter();

  // As launch(). Nothing if that fails, and then none of the script has run.
  std::optional<Launched> fork_run(const Job& job, const std::array<int, 3>& streams);

  // Adds the most that a cold start could have used as well.
  void charge_start(Measurement& run) const;

  pid_t pid() const { return pid_; }
  Bytes size() const { return size_; }
  bool is_broken() const { return is_broken_; }
  // The program has been graded and removed.
  bool has_lost_its_script() const;

 private:
  Interpreter(pid_t pid, Fd socket) : pid_(pid), socket_(std::move(socket)) {}

  pid_t pid_;
  Fd socket_;
  std::string script_;
  Seconds start_time_{};
  Bytes start_peak_;
  Bytes size_;
  bool is_broken_ = false;
};

// Those that a helper keeps.
class Interpreters {
 public:
  // Null if the job must start cold.
  Interpreter* for_job(const Job& job);

  // They are the helper's children, and no part of any run.
  std::set<std::string> pids() const;

 private:
  struct Kept {
    std::string key;
    std::unique_ptr<Interpreter> interpreter;  // null for one that did not start
  };

  bool is_full() const;
  Interpreter* find_or_start(const Job& job);

  std::list<Kept> latest_;
  std::string turned_away_;            // the last that found no room
  std::map<std::string, bool> waits_;  // by the command before the script
};

}  // namespace gavel
