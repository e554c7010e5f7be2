#pragma once

// Ctrl-C becomes an exception in every thread that waits for a program, so destructors do the cleaning up.
namespace gavel {

// Not a std::exception: code that turns failures into verdicts must not catch it.
struct Interrupted {
  int signal = 0;
};

// Handles SIGINT, SIGTERM and SIGHUP from now on. The same signal a second time ends the process at once.
void catch_interrupts();

void throw_if_interrupted();

// Waits until the descriptor can be read. Returns false if `milliseconds` pass first (-1: no limit).
bool wait_readable(int descriptor, int milliseconds = -1);

// Waits until either can be read, and returns that one.
int wait_readable_either(int first, int second);

}  // namespace gavel
