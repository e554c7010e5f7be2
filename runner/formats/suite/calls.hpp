#pragma once

#include <string>
#include <vector>

// Lists of calls, in the form of Python's doctest.
namespace gavel {

struct Call {
  std::size_t line = 0;
  std::string source;    // without its prompts; each line has its end
  std::string expected;  // the same; empty if the file gives nothing
  bool is_statement = false;
  bool asserts = false;  // so it is a test, though it has no value
};

// Throws an InputError that names the file and the line.
std::vector<Call> parse_calls(std::string_view text, const std::string& file);

// The calls as a program, in which each has the line that it has in its list.
std::string calls_as_python(const std::vector<Call>& calls);

}  // namespace gavel
