// A prefix that is put in front of nothing is its own longest prefix.

#include "runner/language/first_lines.hpp"

#include <cassert>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  for (const std::string& prefix : gavel::header_prefixes({data, size}))
    assert(gavel::header_prefixes(prefix).back() == prefix);
  return 0;
}
