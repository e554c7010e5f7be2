#pragma once

#include "runner/sandbox/helper/interpreters.hpp"

namespace gavel {

// Thrown when gavel has gone, or the helper is told to end.
struct Quit {};

// Runs the job to its end. Whichever way this returns, none of its processes is left.
// `signals` is a signalfd for SIGCHLD and for the signals that end the helper.
Outcome run_job(const Job& job, int signals, Interpreters& interpreters);

// Takes the pending signals. Throws Quit for any but SIGCHLD.
void take_signals(int signals);

}  // namespace gavel
