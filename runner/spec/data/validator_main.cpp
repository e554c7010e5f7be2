// The input validator that `gavel export` writes. It reads an input from stdin. The argument subtask=NAME adds that
// subtask's conditions.

#include <iostream>
#include <sstream>

#include "runner/spec/language/parse.hpp"
#include "runner/spec/validate/reader.hpp"

namespace {

constexpr const char* kDescription = "@DESCRIPTION@";
constexpr bool kKattisExits = true;

}  // namespace

int main(int argc, char** argv) try {
  std::string subtask;
  for (int i = 1; i < argc; ++i) {
    const std::string argument = argv[i];
    if (argument.rfind("subtask=", 0) == 0) subtask = argument.substr(argument.find('=') + 1);
  }
  std::ostringstream input;
  std::ios::sync_with_stdio(false);
  input << std::cin.rdbuf();
  const auto fault = gavel::spec::validate(gavel::spec::parse_spec(kDescription, subtask), input.str());
  if (!fault) return kKattisExits ? 42 : 0;
  std::cerr << fault->text() << '\n';
  return kKattisExits ? 43 : 3;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
