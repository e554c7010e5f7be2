// The generator that `gavel export` writes. It prints what `gavel gen` prints for the same seed, size and profile.

#include <iostream>

#include "runner/spec/generate/generate.hpp"
#include "runner/spec/language/parse.hpp"

namespace {

constexpr const char* kDescription = "@DESCRIPTION@";

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const auto argument = [&](std::size_t index, const char* usual) {
    return index < arguments.size() ? arguments[index] : usual;
  };
  const int size = std::stoi(argument(1, "21"));
  const std::string profile = argument(2, "mixed");
  if (arguments.empty() || size < 1 || size > 100 || (profile != "mixed" && profile != "small")) {
    std::cerr << "usage: generator SEED [SIZE from 1 to 100] [mixed|small] [SUBTASK]\n";
    return 2;
  }
  using namespace gavel::spec;
  std::cout << generate(parse_spec(kDescription, argument(3, "")),
                        {std::stoull(arguments[0]), size, profile == "small" ? Profile::small : Profile::mixed});
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
