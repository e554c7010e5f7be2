#pragma once

#include <string_view>

// Everything that goes to stderr: log lines, and one line of progress below them. Any bytes are safe to pass.
namespace gavel {

enum class Verbosity { quiet, normal, verbose };
void set_verbosity(Verbosity verbosity);
bool is_verbose();

void log_debug(std::string_view message);
void log_note(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

// Whether to use colour on this descriptor: it is a terminal, and NO_COLOR is not set.
bool wants_colour(int descriptor);

// The terminal's width, or 0 if the descriptor is no terminal.
std::size_t terminal_columns(int descriptor);

// Shows a line of progress while it lives, on a terminal only.
class StatusLine {
 public:
  StatusLine() = default;
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

  // Cheap to call often, from any thread: the screen changes at most 20 times a second.
  void show(std::string_view text);
  void show_bar(double fraction, std::string_view text);
};

}  // namespace gavel
