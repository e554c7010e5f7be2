#include "runner/spec/description_fuzz.hpp"
#include "runner/spec/language/parse.hpp"
#include "runner/spec/validate/judge.hpp"

namespace {

// After the description and the input come an output and the jury's answer, each behind a NUL. A text that is right
// as an output is right beside itself, and none is wrong beside itself.
void fuzz_output(std::string_view data) {
  using namespace gavel::spec;
  const auto next = [&] {
    const std::string_view part = data.substr(0, data.find('\0'));
    data.remove_prefix(std::min(part.size() + 1, data.size()));
    return part;
  };
  const std::string_view source = next();
  const std::string_view input = next();
  const std::string_view output = next();
  try {
    const Description description = parse_checker(source);
    if (!description.has_output) return;
    constexpr std::uint64_t kMostWork = 100'000;
    const Ruling ruling = judge(description, input, output, data, kMostWork);
    assert((ruling.kind == Ruling::Kind::right) == ruling.message.empty() && ruling.offset <= output.size());
    const Ruling::Kind alone = judge(description, input, output, output, kMostWork).kind;
    assert(alone != Ruling::Kind::wrong || output.find_first_not_of(" \t\r\n") == std::string_view::npos);
    assert(ruling.kind != Ruling::Kind::right || alone == Ruling::Kind::right || alone == Ruling::Kind::undecided);
  } catch (const Mistake& mistake) {
    assert(mistake.place.line >= 1 && mistake.place.column >= 1);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  gavel::spec::fuzz_description({data, size}, [](std::string_view source) { return gavel::spec::parse_spec(source); });
  fuzz_output({data, size});
  return 0;
}
