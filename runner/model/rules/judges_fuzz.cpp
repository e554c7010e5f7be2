// The data is a byte that picks a judge's rule, an output, a NUL, and an answer. A mismatch must lie within them.

#include "runner/model/rules/judges.hpp"

#include <array>
#include <cassert>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel::judges;
  constexpr std::array kNames{"dmoj_standard", "dmoj_rstripped", "dmoj_floats", "hydro_default", "hydro_strict",
                              "lemon_lines",   "lemon_words",    "lemon_reals", "ncmp",          "hcmp",
                              "yesno",         "lcmp",           "fcmp",        "rcmp6",         "acmp"};
  const Text text(data, size);
  const std::size_t cut = text.find('\0', 1);
  if (cut == Text::npos) return -1;
  const Text output = text.substr(1, cut - 1);
  const Text answer = text.substr(cut + 1);
  const Result mismatch =
      rule_named(kNames[static_cast<unsigned char>(text[0]) % kNames.size()])(output, answer, {0.01, 0.01});
  assert(!mismatch || (mismatch->got.begin() >= output.begin() && mismatch->got.end() <= output.end()));
  assert(!mismatch || (mismatch->wanted.begin() >= answer.begin() && mismatch->wanted.end() <= answer.end()));
  return 0;
}
