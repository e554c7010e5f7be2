#pragma once

#include <string>

namespace gavel {

// What to tell a user whose machine gives gavel no Landlock.
struct NoLandlock {
  std::string cause;
  std::string remedy;  // a sentence
};

// `error` is the errno with which the kernel refused, and `release` is as `uname -r` prints it.
NoLandlock explain_no_landlock(int error, const std::string& release);

// Asks this machine's kernel.
NoLandlock explain_no_landlock();

}  // namespace gavel
