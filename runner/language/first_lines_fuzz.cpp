// A prefix that is put in front of nothing is its own longest prefix.

#include "runner/language/first_lines.hpp"

#include <cassert>

#include "runner/language/traces_of_a_fork.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  for (const std::string& prefix : gavel::header_prefixes({data, size}))
    assert(gavel::header_prefixes(prefix).back() == prefix);
  assert(gavel::first_imports({data, size}).size() < 1024);
  gavel::python_may_see_its_start({data, size});
  gavel::java_may_see_its_start({data, size});
  gavel::java_may_see_practice({data, size});
  return 0;
}
