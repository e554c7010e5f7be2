#pragma once

#include <optional>

#include "runner/sandbox/helper_process.hpp"
#include "runner/sandbox/protocol.hpp"

namespace gavel {

// What all the helpers of one sandbox are started with.
struct HelperSettings {
  protocol::Setup setup;
  std::string text;                  // of that message
  fs::file_time_type program_date;   // an upgrade may replace the helper's program while gavel runs
  std::vector<std::string> why_not;  // for each protocol::Layer, as the first helpers reported it
};

// gavel's side of one helper, which runs one command at a time. A helper that has died is started again.
class HelperLink {
 public:
  // Its helper starts with launch(), or else with its first run.
  explicit HelperLink(const HelperSettings& settings) : settings_(settings) {}
  const HelperSettings& settings() const { return settings_; }

  // Does not wait, so that several helpers can start side by side. Call await_ready() next.
  void launch();
  // For each protocol::Layer, why it is not in force; empty if it is.
  std::vector<std::string> await_ready();
  // Starts the helper again if it has died. Throws a JudgeError if that fails.
  void revive();

  void start(const protocol::Request& request, std::string_view text, const std::vector<int>& descriptors);
  // Stops the run, if there is one.
  void cancel();
  // Throws MachineTrouble if the helper has died meanwhile.
  Outcome finish();
  // Readable once the run has ended.
  int socket() const { return process_->socket(); }

  void hang_up();

 private:
  const HelperSettings& settings_;
  std::optional<HelperProcess> process_;
  bool running_ = false;
};

}  // namespace gavel
