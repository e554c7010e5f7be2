#include "runner/spec/description_fuzz.hpp"
#include "runner/spec/language/parse.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  gavel::spec::fuzz_description({data, size}, gavel::spec::parse_checktestdata);
  return 0;
}
