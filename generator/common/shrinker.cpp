#include "generator/common/shrinker.hpp"

#include <algorithm>
#include <cstdio>

#include "checker/common/input_error.hpp"
#include "checker/common/io.hpp"
#include "checker/common/number.hpp"

namespace gavel {

std::vector<Span> spans(std::size_t count, std::size_t max_pieces) {
  std::vector<Span> result;
  for (std::size_t pieces = 2; pieces <= max_pieces && pieces / 2 < count; pieces *= 2) {
    const std::size_t parts = std::min(pieces, count);
    for (std::size_t i = 0; i < parts; ++i) result.push_back({count * i / parts, count * (i + 1) / parts});
  }
  return result;
}

int shrinker_main(int argc, char** argv, Shrink shrink) {
  const std::string_view arg = argc == 2 ? argv[1] : "";
  const auto index = parse_integer<std::size_t>(arg);
  if (!index) {
    const bool asked = arg == "--help";
    std::fprintf(asked ? stdout : stderr,
                 "Usage: %s N < input\nPrints simpler input number N (from 0), or nothing if there is none.\n",
                 argv[0]);
    return asked ? 0 : 2;
  }
  try {
    return write_output(stdout, shrink(read_input(stdin), *index).value_or("")) ? 0 : 1;
  } catch (const InputError& fault) {
    std::fprintf(stderr, "%s\n", fault.what());
    return 0;
  }
}

}  // namespace gavel
