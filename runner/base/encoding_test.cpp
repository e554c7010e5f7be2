#include "runner/base/encoding.hpp"

#include <gtest/gtest.h>

namespace gavel {
namespace {

TEST(Encoding, TellsAFewWesternWordsFromAFewChineseOnes) {
  EXPECT_EQ(decode_text("printf(\"Gr\xF6\xDF"
                        "e: %d\\n\", n);")
                .text,
            "printf(\"Größe: %d\\n\", n);");
  EXPECT_EQ(decode_text("1,Jos\xE9 Garc\xED"
                        "a\n")
                .text,
            "1,José García\n");
  EXPECT_EQ(decode_text("printf(\"\xC4\xE3\xBA\xC3: %d\\n\", n);").text, "printf(\"你好: %d\\n\", n);");
  EXPECT_EQ(decode_text("1,\xD5\xC5\xCE\xB0\n2,\xCD\xF5\xB7\xBC\n").text, "1,张伟\n2,王芳\n");
}

TEST(Encoding, ANamedOneHoldsWhereItFits) {
  const Decoded named = decode_text("\xC4\xE0", "WINDOWS-1251");
  EXPECT_EQ(named.text, "Да");
  EXPECT_FALSE(named.is_uncertain);
  EXPECT_EQ(decode_text("Да", "WINDOWS-1251").text, "Да");
  EXPECT_EQ(decode_text("\xC4\xE0", kNoEncoding).text, "\xC4\xE0");
  const Decoded unfit = decode_text("caf\xE9\n", kChinese);
  EXPECT_EQ(unfit.text, "café\n");
  EXPECT_TRUE(unfit.is_uncertain);
}

TEST(Encoding, LeavesBinaryDataAlone) {
  const std::string bytes("\x89PNG\0\0\0\xFF", 8);
  EXPECT_EQ(decode_text(bytes).text, bytes);
}

}  // namespace
}  // namespace gavel
