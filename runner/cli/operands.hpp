#pragma once

#include "runner/engine/solve.hpp"

// Files that are named on the command line, where "-" is stdin.
namespace gavel::cli {

// As a regular file. Refuses more than `limit`.
Fd open_operand(const std::string& operand, Bytes limit);

// A test input, with any byte-order mark and CRLF line ends made plain.
UserInput read_input_operand(const std::string& operand);

}  // namespace gavel::cli
