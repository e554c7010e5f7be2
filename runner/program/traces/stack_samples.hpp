#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/base/units.hpp"

// What the samplers in program/data print to stderr, a line for each sample:
//
//     gavel-sample EVENT MICROSECONDS PEAK_KIB IS_DEEP INPUT_HAS_ENDED <tab> FRAME <tab> FRAME ...
//
// A frame is an address or FILE:LINE, and the innermost comes first.
namespace gavel {

struct StackSample {
  enum class Event { run, wait, crash };

  Event event = Event::run;
  Seconds time{};                // that it stands for
  Bytes memory;                  // the peak so far
  bool is_deep = false;          // most of that is the stack
  bool input_has_ended = false;  // the program has tried to read past its end
  std::string trace;             // a line for each frame

  bool is_wait() const { return event == Event::wait; }
};

std::vector<StackSample> read_samples(std::string_view errors);

}  // namespace gavel
