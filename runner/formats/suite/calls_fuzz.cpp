// In the program that is made of a list of calls, each call keeps its line.

#include "runner/formats/suite/calls.hpp"

#include <cassert>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  try {
    const std::vector<Call> calls = parse_calls({data, size}, "calls.txt");
    const std::vector<std::string> lines = split(calls_as_python(calls), '\n');
    for (const Call& call : calls) assert(lines.at(call.line - 1) == split(call.source, '\n').front());
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
