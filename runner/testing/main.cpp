// The main program of every test. Where GAVEL_TOOLS_INSTALLED is set, as it is in CI, a test may be skipped only for
// what scripts/setup cannot provide, and its reason must then start with "not on this machine".
#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

namespace {

class NeedlessSkips : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult& part) override {
    if (part.skipped()) reason_ = part.message();
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    if (test.result()->Skipped() && !reason_.starts_with("not on this machine"))
      ADD_FAILURE() << "skipped, though every tool should be installed: " << reason_;
  }

  std::string reason_;
};

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (std::getenv("GAVEL_TOOLS_INSTALLED") != nullptr)
    testing::UnitTest::GetInstance()->listeners().Append(new NeedlessSkips);
  return RUN_ALL_TESTS();
}
