// Picking keeps the lines, and numbers that have been picked stay as they are.

#include "runner/model/rules/picking.hpp"

#include <algorithm>
#include <cassert>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view text(data, size);
  const std::string numbers = gavel::picked_from(text, {.only_numbers = true});
  assert(gavel::picked_from(numbers, {.only_numbers = true}) == numbers);
  for (const std::string& picked : {numbers, gavel::picked_from(text, {.pattern = "(?:a(.*)b)|(?:c*)"})})
    assert(picked.size() >= size && std::ranges::count(picked, '\n') == std::ranges::count(text, '\n'));
  return 0;
}
