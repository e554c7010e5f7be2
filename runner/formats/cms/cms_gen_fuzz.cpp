// The data is a gen/GEN. It is refused by name, or each of its tests has one source and at most one subtask.

#include "runner/formats/cms/cms_gen.hpp"

#include <cassert>
#include <cmath>

#include "runner/base/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    const gavel::GenFile gen = gavel::parse_gen_file({data, size}, "GEN");
    for (const gavel::GenFile::Test& test : gen.tests) assert(test.copy.empty() != test.arguments.empty());
    std::size_t held = 0;
    for (const gavel::GenFile::Subtask& subtask : gen.subtasks) {
      assert(subtask.points >= 0 && std::isfinite(subtask.points));
      held += subtask.tests;
    }
    assert(gen.subtasks.empty() || held == gen.tests.size());
  } catch (const gavel::InputError& error) {
    assert(std::string_view(error.what()).starts_with("GEN:"));
  }
  return 0;
}
