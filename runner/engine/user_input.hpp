#pragma once

#include "runner/judge/execute/runtime.hpp"

// Files that a request names, where "-" is stdin.
namespace gavel {

// An input that the user brought.
struct UserInput {
  std::string name;  // for messages
  std::string text;
};

// As a regular file. Refuses more than `limit`.
Fd open_user_file(const std::string& path, Bytes limit);

// A test input, with any byte-order mark and CRLF line ends made plain.
UserInput read_user_input(const std::string& path);

// For when a program has failed on the input: throws an InputError if the validators show the input to be at fault.
void blame_input_if_invalid(const ProblemExecutor& executor, const UserInput& input);

}  // namespace gavel
