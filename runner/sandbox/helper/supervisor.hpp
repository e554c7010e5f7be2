#pragma once

#include <sys/types.h>

#include <string>

#include "runner/sandbox/run.hpp"

// Decides on the calls that a run's filter hands to the helper. It looks only at arguments in registers, which the
// program cannot change while it waits.
namespace gavel {

struct Supervised {
  pid_t group = 0;
  Bytes memory_limit;
  std::string writable;
};

// Answers one waiting call, and notes what was refused.
void answer_call(int listener, const Supervised& run, Measurement& noted);

// Whether the kernel refuses to start this ELF program, because its static arrays exceed the limit and the machine.
bool static_data_refused(const std::string& program, Bytes memory_limit);

}  // namespace gavel
