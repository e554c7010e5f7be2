#pragma once

#include "runner/classroom/intake/file_tree.hpp"

namespace gavel {

// "1.in", "sum.out", "input.txt".
bool is_test_data(const fs::path& name);

// Whether a program's build and runs get a file that was handed in with it.
enum class Keep { always, if_named, never };

// Why a file is not a program that can be graded.
struct NotASource {
  std::string reason;
  bool meant_as_one = false;  // as a Word file or "main.cpp.txt" may well be, and a README is not
  std::string stem;           // without all that makes it no source: "main"
  Keep keep = Keep::never;
};
// Whether a file in no known language, such as ex2.txt, may hold a program all the same. That only withholds a 0.
bool may_hold_code(const Node& file);

NotASource explain_file(const Node& file, const std::string& name, const Languages& languages);

}  // namespace gavel
