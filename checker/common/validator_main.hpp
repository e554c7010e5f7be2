#pragma once

#include <cstdio>

#include "checker/common/io.hpp"
#include "checker/common/strict_reader.hpp"

namespace gavel {

inline constexpr int kValidInputExit = 42;
inline constexpr int kInvalidInputExit = 43;

// A Kattis input validator. `validate` reads one whole input; anything that it leaves unread is a fault.
inline int validator_main(void (*validate)(StrictReader&)) {
  try {
    const std::string input = read_input(stdin);
    StrictReader reader(input);
    validate(reader);
    reader.expect_end();
    return kValidInputExit;
  } catch (const InputError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return kInvalidInputExit;
  }
}

}  // namespace gavel
