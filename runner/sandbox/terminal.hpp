#pragma once

#include "runner/base/descriptors.hpp"
#include "runner/sandbox/run.hpp"

namespace gavel {

// What a program showed before it waited for input, and the line that was typed then.
struct Turn {
  std::string shown;
  std::string errors;  // Python, for one, writes its prompts to stderr
  std::string typed;   // with its line end; empty for the end of the input
};

struct Conversation {
  std::vector<Turn> turns;
  std::string rest;  // what the program printed after its last wait
};

// A pseudo-terminal for one run. It passes every byte as it is, and echoes nothing.
class Terminal {
 public:
  // The command's input must be a regular file, and it must have an output.
  explicit Terminal(Command& command);

  // Once the command has run.
  Conversation conversation(const Command& command) const;

 private:
  Fd keyboard_;
  Fd program_;
  Fd log_ = memory_file();
};

}  // namespace gavel
