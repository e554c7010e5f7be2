#pragma once

#include <optional>
#include <string_view>

namespace gavel {

// Hears how long work is going. Any thread may call it, and often. This one ignores all that it hears.
class Observer {
 public:
  virtual ~Observer() = default;

  // `fraction` is from 0 to 1, where that is known.
  virtual void show_progress(std::optional<double> /*fraction*/, std::string_view /*text*/) {}
  virtual void end_progress() {}
};

// One stage of work, which ends with this value.
class Progress {
 public:
  explicit Progress(Observer& observer) : observer_(observer) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { observer_.end_progress(); }

  void show(std::string_view text) const { observer_.show_progress(std::nullopt, text); }
  void show(double fraction, std::string_view text) const { observer_.show_progress(fraction, text); }

 private:
  Observer& observer_;
};

}  // namespace gavel
