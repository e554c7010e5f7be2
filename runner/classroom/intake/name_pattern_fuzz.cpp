// The data is a pattern, a line end and a name. The pattern is refused, or what it finds is part of the name.

#include "runner/classroom/intake/name_pattern.hpp"

#include <cassert>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  const std::string_view text(data, size);
  const std::size_t end = std::min(text.find('\n'), size);
  const std::string_view name = text.substr(std::min(end + 1, size), 255);
  std::vector<NamePattern> patterns = usual_name_patterns();
  try {
    patterns.emplace_back(text.substr(0, end));
  } catch (const InputError&) {
    assert(patterns.size() == usual_name_patterns().size());
  }
  for (const NamePattern& pattern : patterns) {
    const auto found = pattern.match(name, true);
    if (!found) continue;
    assert(!found->id.empty() || !found->contestant.empty());
    assert(contains(name, found->id) && contains(name, found->contestant) && contains(name, found->rest));
  }
  return 0;
}
