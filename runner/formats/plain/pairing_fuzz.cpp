// The data is a path on each line. No file may be used twice, and none may be made up.

#include "runner/formats/plain/pairing.hpp"

#include <cassert>
#include <set>

#include "runner/base/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  std::set<gavel::fs::path> unused;
  for (const std::string_view line : gavel::split_lines({data, size})) {
    if (!line.empty()) unused.emplace(line);
  }
  const gavel::Pairing pairing = gavel::pair_files({unused.begin(), unused.end()});
  std::vector<gavel::fs::path> used = pairing.lone_inputs;
  used.insert(used.end(), pairing.lone_answers.begin(), pairing.lone_answers.end());
  for (const gavel::FilePair& pair : pairing.pairs) used.insert(used.end(), {pair.input, pair.answer});
  for (const gavel::fs::path& file : used) {
    const std::size_t erased = unused.erase(file);
    assert(erased == 1);
  }
  return 0;
}
