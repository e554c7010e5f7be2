#include "runner/model/results.hpp"

#include <algorithm>

namespace gavel {

Seconds SubmissionResult::cpu() const {
  return tests.empty() ? Seconds() : std::ranges::max_element(tests, {}, &TestResult::cpu)->cpu;
}

Bytes SubmissionResult::memory() const {
  return tests.empty() ? Bytes() : std::ranges::max_element(tests, {}, &TestResult::memory)->memory;
}

bool SubmissionResult::has_judge_error() const {
  return verdict == Verdict::JE || std::ranges::find(tests, Verdict::JE, &TestResult::verdict) != tests.end();
}

void PictureBudget::admit(SubmissionResult& result) {
  constexpr Bytes kAllPictures = mib(64);
  for (TestResult& test : result.tests) {
    if (!test.evidence || test.evidence->pictures.empty()) continue;
    for (const Picture& picture : test.evidence->pictures) spent_ = spent_ + Bytes{picture.bytes.size()};
    if (spent_ <= kAllPictures) continue;
    Evidence lighter = *test.evidence;
    lighter.pictures.clear();
    lighter.picture_fault = "this grading's pictures already take " + to_text(kAllPictures);
    test.evidence = std::make_shared<const Evidence>(std::move(lighter));
  }
}

SubmissionResult withheld(const SubmissionResult& result, std::string reason) {
  return {{Verdict::JE, std::move(reason)}, result.submission, result.language, std::nullopt, Verdict::JE};
}

}  // namespace gavel
