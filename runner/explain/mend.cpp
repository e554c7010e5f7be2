#include "runner/explain/mend.hpp"

#include <algorithm>
#include <cmath>

#include "runner/base/text.hpp"

namespace gavel {

SolutionSource mended_source(const Inquiry& inquiry, Mend mend) {
  SolutionSource mended = inquiry.variants.source();
  for (const Edit& edit : mend) mended.source.files[edit.file].content = inquiry.sources[edit.file];
  std::ranges::sort(mend, std::greater(), &Edit::offset);
  for (const Edit& edit : mend) mended.source.files[edit.file].content.replace(edit.offset, edit.length, edit.text);
  return mended;
}

Effect try_mend(Inquiry& inquiry, const Mend& mend) {
  if (mend.empty()) return Effect::unknown;
  Variants mended(mended_source(inquiry, mend));
  const std::shared_ptr<const Program> program = inquiry.build(mended);
  if (!program) return Effect::unknown;
  const auto run = [&] { return behaviour_of(inquiry.run(program, inquiry.test, inquiry.time_to_pass())); };
  const Behaviour after = run();
  if (after == inquiry.graded()) return Effect::none;

  // The two take turns, so that a program that goes by the clock or by chance does not seem to be mended.
  for (int round = 0; round < 2; ++round) {
    if (inquiry.plain && inquiry.run(inquiry.solution.program, inquiry.test).result.verdict != inquiry.verdict)
      return Effect::unknown;
    if (after.verdict != Verdict::TLE && run() != after) return Effect::unknown;
  }
  if (after.verdict == Verdict::AC) return Effect::passes;
  return after.verdict == Verdict::WA && inquiry.verdict != Verdict::WA ? Effect::ends : Effect::changes;
}

bool has_wide_number(const Fd& file) {
  if (!file) return false;
  return std::ranges::any_of(split_words(read_start(file.get(), kib(256))), [](const std::string& word) {
    const double size = word.size() >= 10 && !contains(word, ".") ? std::abs(parse_number(word).value_or(0)) : 0;
    return size > 2147483647 && size < 9.3e18;
  });
}

std::string cure_in_words(const Inquiry& inquiry, Effect effect) {
  if (effect == Effect::passes) return "it passes this test";
  return inquiry.verdict == Verdict::RTE ? "it no longer crashes, though its output is wrong"
                                         : "it comes to an end, though its output is wrong";
}

}  // namespace gavel
