#pragma once

#include <cassert>

#include "runner/spec/generate/generate.hpp"
#include "runner/spec/shrink/shrink.hpp"
#include "runner/spec/validate/reader.hpp"

namespace gavel::spec {

// The data is a description, and after any NUL an input. A description is refused with a place, or what it generates
// and shrinks is valid.
inline void fuzz_description(std::string_view data, const std::function<Description(std::string_view)>& parse) {
  const std::size_t end = std::min(data.find('\0'), data.size());
  try {
    const Description description = parse(data.substr(0, end));
    for (const Spacing spacing : {Spacing::exact, Spacing::loose}) {
      const std::optional<Fault> fault =
          validate(description, data.substr(std::min(end + 1, data.size())), {spacing, nullptr, 10'000});
      assert(!fault || (fault->place.line >= 1 && !fault->cause.empty()));
    }
    const std::string input = generate(description, {data.size(), 10});
    if (input.size() > 300) return;
    int tries = 0;
    const std::string shrunk =
        shrink(description, input, {[&](const std::string&) { return ++tries % 3 == 0; }, [&] { return tries > 30; }});
    assert(!validate(description, shrunk));
  } catch (const Mistake& mistake) {
    assert(mistake.place.line >= 1 && mistake.place.column >= 1);
  }
}

}  // namespace gavel::spec
