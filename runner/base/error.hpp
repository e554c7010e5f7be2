#pragma once

#include <stdexcept>
#include <string>

namespace gavel {

// Bad usage or bad input. The message names the file, the line and the cause; the user can mend it.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The judge itself failed. It never counts against a submission.
class JudgeError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The machine ran short of something during a run, so its outcome says nothing of the program. A second run may do.
class MachineTrouble : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

// Throws a JudgeError that reads "<what>: <errno in words>".
[[noreturn]] void throw_errno(const std::string& what);

// It names the ulimit behind an error that one causes.
std::string errno_text(int number);

}  // namespace gavel
