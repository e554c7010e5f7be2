#pragma once

#include "runner/program/source/outline.hpp"

// Habits of programs that were written to be run by hand. Where the code leaves doubt, these find nothing.
namespace gavel {

struct FileUse {
  bool opens_any = false;
  bool opens_others = false;       // under a condition, or by a name that is worked out
  std::vector<std::string> names;  // of the files that it surely opens
  std::string function;            // with which it opens the first
};
FileUse find_file_use(const Code& code);

// Something like "Enter n:" that goes to standard output, or nothing.
std::string find_prompt(const Code& code);

// Whether it has any word with which a program could print.
bool mentions_output(const Code& code);

}  // namespace gavel
