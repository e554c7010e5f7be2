#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/base/files.hpp"

// The files in which an editor keeps all the tests of one program.
namespace gavel {

inline constexpr Bytes kLargestTestFile = mib(256);

struct StoredTest {
  std::uint64_t number = 0;  // as the editor shows it
  std::string input;
  std::string answer;  // empty if it has none

  bool operator==(const StoredTest&) const = default;
};

struct TestFile {
  std::vector<StoredTest> tests;
  // The rest is what Competitive Companion told CPH.
  std::string title;
  std::optional<Seconds> time_limit;
  std::optional<Bytes> memory_limit;
  std::string input_file;  // empty for stdin
  std::string output_file;
  bool is_interactive = false;
  std::string checker;
  std::string program;  // its path when the file was saved
};

// CPH's .prob file, which is JSON. Errors name the `file`.
TestFile parse_cph(std::string_view text, const fs::path& file);
std::string add_to_cph(std::string_view text, const fs::path& file, const StoredTest& test);

// CompetiTest's .testcases file, which is MessagePack.
TestFile parse_competitest(std::string_view bytes, const fs::path& file);
std::string pack_competitest(const std::vector<StoredTest>& tests);

}  // namespace gavel
