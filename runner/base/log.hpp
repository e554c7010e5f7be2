#pragma once

#include <string_view>

#include "runner/base/progress.hpp"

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

// Shows progress as a line below the log, on a terminal only. It changes at most 20 times a second.
Observer& status_line();

}  // namespace gavel
