// The data is an output and an answer, with a NUL between them.

#include "runner/judge/evidence/likeness.hpp"

#include <cassert>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view text(data, size);
  const std::string_view output = text.substr(0, text.find('\0'));
  const auto like = gavel::find_likeness(output, text.substr(std::min(output.size() + 1, size)), output);
  assert(!like || (!like->kind.empty() && !like->text.empty()));
  return 0;
}
