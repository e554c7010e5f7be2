// Blanks around a value never count, and a call that returns what is expected is right.

#include "runner/judge/execute/suites/call_values.hpp"

#include <cassert>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  const std::string text(trim({data, size}));
  assert(canonical_value(text) == canonical_value(" " + text + "\n"));
  assert(expects_exception(text) || gives_expected({.value = text}, text, false));
  describe_difference({.printed = text}, text);
  return 0;
}
