#include "runner/judge/evidence/likeness.hpp"

#include <gtest/gtest.h>

namespace gavel {
namespace {

std::string kind_of(std::string_view output, std::string_view answer, std::string_view source = "") {
  return find_likeness(output, answer, source).value_or(Likeness()).kind;
}

TEST(Likeness, NamesTheOneWayInWhichAnOutputDiffers) {
  EXPECT_EQ(kind_of("123\n", "1 2 3\n"), "spacing");
  EXPECT_EQ(kind_of("1 2", "1\n2\n"), "spacing");
  EXPECT_EQ(kind_of("Yes\n", "YES\n"), "letter-case");
  EXPECT_EQ(kind_of("b\na\n", "a\nb\n"), "line-order");
  EXPECT_EQ(kind_of("0:1:0", "00:01:00"), "number-format");
  EXPECT_EQ(kind_of("-0.00 3.500000", "0.00 3.5"), "number-format");
  EXPECT_EQ(kind_of("2.333333", "2.33"), "rounding");
  EXPECT_EQ(kind_of("2.66", "2.67"), "rounding");
  EXPECT_EQ(kind_of("1.23457e+06", "1234567"), "rounding");
  EXPECT_EQ(kind_of("Sum is 5", "Total: 5", "printf(\"Sum is %d\")"), "wording");
  EXPECT_EQ(kind_of("1,2", "1 2"), "wording");
}

TEST(Likeness, AWrongValueIsNoNearMiss) {
  EXPECT_EQ(kind_of("12 3", "1 23"), "");
  EXPECT_EQ(kind_of("3", "3.50"), "");
  EXPECT_EQ(kind_of("3.00", "3.01"), "");
  EXPECT_EQ(kind_of("2.5", "2.6"), "");
  EXPECT_EQ(kind_of("4", "5"), "");
  EXPECT_EQ(kind_of("-5", "5"), "");
  EXPECT_EQ(kind_of("no", "yes"), "");
  EXPECT_EQ(kind_of("1\xB6L", "1"), "");
  EXPECT_EQ(kind_of("3 > 4", "3 < 4"), "");
  EXPECT_EQ(kind_of("", "\n"), "");
  EXPECT_EQ(kind_of("1000000000000000001", "1000000000000000002"), "");
  EXPECT_EQ(kind_of("5 is odd", "5 is prime", R"("%d is\nprime" "%d is odd")"), "");
}

}  // namespace
}  // namespace gavel
