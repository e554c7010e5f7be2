// The data is some inputs, with a NUL between each two. Any draft of them can be read, and accepts them.

#include "runner/spec/draft/draft.hpp"

#include <cassert>

#include "runner/spec/language/parse.hpp"
#include "runner/spec/validate/reader.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel::spec;
  std::vector<std::string_view> inputs;
  for (std::string_view rest(data, size); !rest.empty();) {
    inputs.push_back(rest.substr(0, rest.find('\0')));
    rest.remove_prefix(std::min(inputs.back().size() + 1, rest.size()));
  }
  if (const std::optional<Draft> drafted = draft(inputs, 3000)) {
    for (const std::string& source : {drafted->seen, drafted->from_one, drafted->beyond})
      assert(!validate(parse_spec(source), inputs[0], {Spacing::loose}));
  }
  return 0;
}
