#pragma once

#include <cstdio>
#include <string>
#include <string_view>

// The stand-alone programs use stdio, since iostreams would double their size, compile time and start-up time.

namespace gavel {

// The rest of `file`. A read error is an InputError, and so is a size far past any puzzle's limits: an endless
// stream is refused before it fills the memory.
std::string read_input(std::FILE* file);

// Writes and flushes. On failure it says so on stderr and returns false.
bool write_output(std::FILE* file, std::string_view text);

}  // namespace gavel
