#include "runner/spec/description_fuzz.hpp"
#include "runner/spec/language/parse.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  gavel::spec::fuzz_description({data, size}, [](std::string_view source) { return gavel::spec::parse_spec(source); });
  return 0;
}
