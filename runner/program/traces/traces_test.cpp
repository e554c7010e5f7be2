#include "runner/program/traces/traces.hpp"

#include <gtest/gtest.h>

#include "runner/program/traces/sanitizer_report.hpp"

namespace gavel {
namespace {

TEST(Traces, ALibrarysFileOfTheSameNameIsNotTheProgramsOwn) {
  const char* errors = R"(Traceback (most recent call last):
  File "main.py", line 2, in <module>
  File "lib/util.py", line 7, in f
  File "/usr/lib/python3/unittest/main.py", line 679, in g
KeyError: 'main.py:9'
)";
  EXPECT_EQ(place_of_crash(errors, {"main.py", "lib/util.py"}), (SourcePlace{1, 7}));
  EXPECT_EQ(place_of_crash(errors, {"main.py", ""}), (SourcePlace{0, 2}));
}

TEST(Traces, JavasCauseComesBeforeItsWrapper) {
  const char* errors = R"(Exception in thread "main" java.lang.RuntimeException
	at Main.main(Main.java:3)
Caused by: java.lang.NullPointerException
	at java.base/java.util.Objects.requireNonNull(Objects.java:209)
	at Main.f(Main.java:8)
)";
  EXPECT_EQ(place_of_crash(errors, {"Main.java"}), (SourcePlace{0, 8}));
  EXPECT_EQ(place_of_crash(errors, {"Objects.java", "Main.java"}), (SourcePlace{1, 8}));
}

TEST(Traces, AQuotedSourceLineIsNoWarning) {
  const std::vector<CompilerWarning> warnings = warnings_in(
      "a.c:4:3: warning: ‘n’ is used uninitialized [-Wuninitialized]\n"
      "    4 |   puts(\"a.c:9:1: warning: x [-Wformat]\");\n",
      {"a.c"});
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_EQ(warnings[0].place.line, 4);
  EXPECT_EQ(warnings[0].text, "'n' is used uninitialized");
  EXPECT_EQ(warnings[0].option, "-Wuninitialized");
}

TEST(Traces, WordsWithoutATraceAreNoSanitizersReport) {
  EXPECT_FALSE(read_sanitizer_report("debug: runtime error: division by zero\n"));
  EXPECT_EQ(
      read_sanitizer_report("a.c:1:2: runtime error: division by zero\n#0 0x40\n").value_or(SanitizerReport()).kind,
      "division-by-zero");
}

}  // namespace
}  // namespace gavel
