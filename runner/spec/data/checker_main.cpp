// The checker that `gavel export` writes. It is called as Kattis's are, or else as testlib's.

#include <fstream>
#include <iostream>
#include <sstream>

#include "runner/spec/language/parse.hpp"
#include "runner/spec/validate/judge.hpp"

namespace {

constexpr const char* kDescription = "@DESCRIPTION@";
constexpr bool kKattisExits = true;

std::string text_of(const std::istream& in) {
  if (!in) throw std::runtime_error("a file cannot be read");
  std::ostringstream text;
  text << in.rdbuf();
  return text.str();
}

}  // namespace

int main(int argc, char** argv) try {
  using namespace gavel::spec;
  if (argc < 4) throw std::runtime_error(kKattisExits ? "give INPUT ANSWER FEEDBACK/" : "give INPUT OUTPUT ANSWER");
  std::ios::sync_with_stdio(false);
  const auto file = [&](int index) { return text_of(std::ifstream(argv[index], std::ios::binary)); };
  const Ruling ruling = judge(parse_checker(kDescription), file(1), kKattisExits ? text_of(std::cin) : file(2),
                              file(kKattisExits ? 2 : 3));
  const bool is_right = ruling.kind == Ruling::Kind::right;
  if (!is_right && ruling.kind != Ruling::Kind::wrong) throw std::runtime_error(ruling.message);
  if (kKattisExits) {
    std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << ruling.message << '\n';
    return is_right ? 42 : 43;
  }
  std::cerr << (is_right ? "ok the output is right" : "wrong answer " + ruling.message) << '\n';
  return is_right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "FAIL " << error.what() << '\n';
  return 3;
}
