#pragma once

#include <string>
#include <string_view>

#include "runner/base/fd.hpp"
#include "runner/base/units.hpp"

// Reading and writing through descriptors. Every failure is a JudgeError.
namespace gavel {

struct Pipe {
  Fd read;
  Fd write;
};
Pipe make_pipe();

// Another descriptor of the same open file.
Fd duplicate(int descriptor);

// A nameless file in memory.
Fd memory_file();

// A file in memory that nobody can change, positioned at its start. It tells nothing of where the bytes came from.
Fd sealed_file(std::string_view content);
Fd sealed_copy(int source);

void write_all(int descriptor, std::string_view data);

// One read(), repeated if a signal interrupts it. Returns 0 at the end of the file.
std::size_t read_some(int descriptor, char* buffer, std::size_t size);

// The first `limit` bytes of a regular file. Its position does not matter and does not move.
std::string read_start(int descriptor, Bytes limit);
inline std::string read_whole(int descriptor) { return read_start(descriptor, Bytes{UINT64_MAX}); }

// Appends the whole of the regular file `source` to `target`.
void copy_contents(int source, int target);

Bytes size_of(int descriptor);
void rewind(int descriptor);

}  // namespace gavel
