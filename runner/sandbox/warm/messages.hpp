#pragma once

#include <cstddef>
#include <cstdint>

// What passes between a helper and gavel-warm.so, the library that makes an interpreter wait before it opens its
// script.
//
// The interpreter sends Started. For each run it then gets a socket and nothing else, forks, and answers with the new
// process's id. That process alone gets the Run on that socket, and answers with Confined.
namespace gavel::warm {

// The interpreter's end of its socket. It is high, so that it changes no number of the program's own.
inline constexpr int kSocket = 100;

// In the interpreter's environment, from which the library removes it.
inline constexpr const char* kScriptVariable = "GAVEL_WARM_SCRIPT";

struct Started {
  std::int64_t cpu_microseconds = 0;
};

// Descriptors: stdin, stdout, stderr, and then the cgroup's list of members if there is one.
// Text: the seccomp filter's instructions, and then the script's arguments, each with a NUL after it.
struct Run {
  unsigned filter_flags = 0;
  unsigned short filter_length = 0;
};
inline constexpr std::size_t kMostDescriptors = 4;
inline constexpr std::size_t kLongestRun = 16 << 10;

// Descriptor: the filter's listener, if it has one.
struct Confined {
  bool joined_cgroup = false;
};

}  // namespace gavel::warm
