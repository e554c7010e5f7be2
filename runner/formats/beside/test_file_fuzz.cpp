// A file of tests that is written again holds the tests that it held.

#include "runner/formats/beside/test_file.hpp"

#include <cassert>

#include "runner/base/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  const std::string_view bytes(data, size);
  try {
    if (bytes.starts_with('{')) {
      std::vector<StoredTest> tests = parse_cph(bytes, "a").tests;
      tests.push_back({tests.size() + 1, "1\n", "2\n"});
      assert(parse_cph(add_to_cph(bytes, "a", tests.back()), "a").tests == tests);
    } else {
      const std::vector<StoredTest> tests = parse_competitest(bytes, "a").tests;
      assert(parse_competitest(pack_competitest(tests), "a").tests == tests);
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
