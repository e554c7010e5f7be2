#include "runner/base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "runner/base/unicode.hpp"
#include "runner/base/units.hpp"

namespace gavel {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

std::mutex screen_mutex;
std::string shown_status;
Clock::time_point shown_at;

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    const auto colour = wants_colour(STDERR_FILENO) ? spdlog::color_mode::always : spdlog::color_mode::never;
    spdlog::logger made("gavel", std::make_shared<spdlog::sinks::stderr_color_sink_st>(colour));
    made.set_pattern("gavel: %^%l%$: %v");
    return made;
  }();
  return instance;
}

bool is_capable_terminal(int descriptor) {
  const char* term = std::getenv("TERM");
  return isatty(descriptor) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

bool shows_status() {
  static const bool capable = is_capable_terminal(STDERR_FILENO);
  return capable && logger().should_log(spdlog::level::info);
}

void draw_status(std::string_view text) { std::fputs((std::string(kEraseLine) += text).c_str(), stderr); }

void log(spdlog::level::level_enum level, std::string_view message) {
  if (!logger().should_log(level)) return;
  const std::lock_guard lock(screen_mutex);
  if (!shown_status.empty()) draw_status("");
  logger().log(level, spdlog::string_view_t(printable_lines(message)));
  if (!shown_status.empty()) draw_status(shown_status);
}

std::string bar_of(double fraction) {
  constexpr int kCells = 24;
  std::string bar;
  for (int cell = 1; cell <= kCells; ++cell) bar += cell <= fraction * kCells ? "█" : "░";
  return bar + " ";
}

class StatusLine : public Observer {
 public:
  void show_progress(std::optional<double> fraction, std::string_view text) override {
    if (!shows_status()) return;
    const std::lock_guard lock(screen_mutex);
    if (!shown_status.empty() && Clock::now() - shown_at < std::chrono::milliseconds(50)) return;
    shown_at = Clock::now();
    shown_status = excerpt((fraction ? bar_of(*fraction) : "").append(text),
                           std::max<std::size_t>(terminal_columns(STDERR_FILENO), 2) - 1);
    draw_status(shown_status);
  }

  void end_progress() override {
    const std::lock_guard lock(screen_mutex);
    if (!shown_status.empty()) draw_status("");
    shown_status.clear();
  }
};

}  // namespace

void set_verbosity(Verbosity verbosity) {
  if (verbosity == Verbosity::quiet) logger().set_level(spdlog::level::err);
  if (verbosity == Verbosity::normal) logger().set_level(spdlog::level::info);
  if (verbosity == Verbosity::verbose) logger().set_level(spdlog::level::debug);
}

bool is_verbose() { return logger().should_log(spdlog::level::debug); }

void log_debug(std::string_view message) { log(spdlog::level::debug, message); }
void log_note(std::string_view message) { log(spdlog::level::info, message); }
void log_warning(std::string_view message) { log(spdlog::level::warn, message); }
void log_error(std::string_view message) { log(spdlog::level::err, message); }

bool wants_colour(int descriptor) {
  const char* no_colour = std::getenv("NO_COLOR");
  return is_capable_terminal(descriptor) && (no_colour == nullptr || no_colour[0] == '\0');
}

std::size_t terminal_columns(int descriptor) {
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col > 0 ? size.ws_col : 80;
}

Observer& status_line() {
  static StatusLine line;
  return line;
}

}  // namespace gavel
