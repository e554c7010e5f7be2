#include "runner/sandbox/no_landlock.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cerrno>

namespace gavel {
namespace {

TEST(NoLandlock, TheRemedyFitsTheCause) {
  using ::testing::HasSubstr;
  EXPECT_THAT(explain_no_landlock(ENOSYS, "5.4.0-150-generic").remedy, HasSubstr("newer kernel"));
  EXPECT_THAT(explain_no_landlock(ENOSYS, "4.4.0-19041-Microsoft").remedy, HasSubstr("wsl --update"));
  EXPECT_THAT(explain_no_landlock(ENOSYS, "5.13.0").remedy, HasSubstr("CONFIG_SECURITY_LANDLOCK"));
  EXPECT_THAT(explain_no_landlock(ENOSYS, "10.1.0").remedy, HasSubstr("CONFIG_SECURITY_LANDLOCK"));
  EXPECT_THAT(explain_no_landlock(EOPNOTSUPP, "6.1.0").remedy, HasSubstr("lsm="));
  EXPECT_THAT(explain_no_landlock(EPERM, "6.1.0").remedy, HasSubstr("seccomp profile"));
}

}  // namespace
}  // namespace gavel
