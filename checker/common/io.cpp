#include "checker/common/io.hpp"

#include <algorithm>
#include <array>

#include "checker/common/input_error.hpp"

namespace gavel {

std::string read_input(std::FILE* file) {
  constexpr std::size_t kLimitMib = 64;
  std::string text;
  const auto fail = [&text](const std::string& cause) {
    throw InputError(1 + std::count(text.begin(), text.end(), '\n'), cause);
  };
  std::array<char, 1 << 16> block;
  while (std::feof(file) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file);
    if (std::ferror(file) != 0) fail("the input cannot be read");
    if (text.size() + count > kLimitMib << 20) fail("the input is larger than " + std::to_string(kLimitMib) + " MiB");
    text.append(block.data(), count);
  }
  return text;
}

bool write_output(std::FILE* file, std::string_view text) {
  const bool written = text.empty() || std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (written && std::fflush(file) == 0) return true;
  std::perror("cannot write the output");
  return false;
}

}  // namespace gavel
