// The data is a line of words. Written again as tests.txt has them, they read the same.

#include <cassert>

#include "runner/formats/plan.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  if (const auto words = gavel::split_quoted({data, size}, true)) {
    assert(gavel::split_quoted(gavel::plan_words(*words), true) == words);
  }
  return 0;
}
