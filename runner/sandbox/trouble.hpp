#pragma once

#include "runner/sandbox/run.hpp"

// Tells the machine's trouble from a program's fault.
namespace gavel {

// Call it before holding a run against its program, while its writable folder still stands. Throws MachineTrouble if
// the machine may be the cause, and marks the run as disturbed if only a run on its own could tell.
void rule_out_trouble(const Command& command, Outcome& outcome);

// Throws MachineTrouble unless the work folder's disk, and the user's quota there, have room for this much more.
void require_room_for(Bytes size);

[[noreturn]] void throw_disk_full();
[[noreturn]] void throw_out_of_memory();

}  // namespace gavel
