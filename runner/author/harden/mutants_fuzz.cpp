// The data is a source file. Each of its mutations lies within it, and changes it.

#include "runner/author/harden/mutants.hpp"

#include <cassert>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view source(data, size);
  for (const gavel::Dialect dialect : {gavel::Dialect::c, gavel::Dialect::java, gavel::Dialect::python}) {
    for (const gavel::Mutation& mutation : gavel::find_mutations(source, dialect)) {
      for (const gavel::Mutation::Splice& splice : mutation.splices) assert(splice.start + splice.length <= size);
      assert(gavel::mutated(source, mutation) != source && gavel::changed_line(source, mutation).number >= 1);
    }
  }
  return 0;
}
