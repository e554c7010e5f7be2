#include "runner/author/export/wrapper.hpp"

#include <algorithm>

#include "runner/author/export/export.hpp"
#include "runner/base/error.hpp"
#include "runner/formats/common/testlib_header.hpp"

namespace gavel {
namespace {

constexpr std::string_view kBuildScript = R"sh(#!/bin/sh
cd "$(dirname "$0")" && g++ -std=gnu++17 -O2 -I. -o {name} {name}.cpp
)sh";

constexpr std::string_view kRunScript = R"sh(#!/bin/sh
# Calls the checker as it expects, and gives its verdict as the Kattis format does.
here=$(dirname "$0")
input=$1 answer=$2 output=$3/output
cat >"$output"
{call} >"$3/judgemessage.txt" 2>&1
code=$?
rm -f "$output"
# Python exits with 1 when it has crashed, too.
grep -q '^Traceback (most recent call last)' "$3/judgemessage.txt" && exit 1
case $code in
  0) exit 42 ;;
  {rejections}) exit 43 ;;
esac
exit 1
)sh";

constexpr std::string_view kValidatorScript = R"sh(#!/bin/sh
# Runs the validator, and exits as the Kattis format asks.
here=$(dirname "$0")
{call} "$@"
case $? in
  {acceptances}) exit 42 ;;
esac
exit 43
)sh";

bool is_cpp_header(const SourceFile& file) { return file.name.ends_with(".h") || file.name.ends_with(".hpp"); }
bool is_cpp_source(const SourceFile& file) { return file.name.ends_with(".cpp") || file.name.ends_with(".cc"); }

// Nothing unless that is all it has, besides headers.
std::optional<SourceFile> lone_cpp_or_python(const Task& task, const ProgramSpec& program) {
  std::vector<SourceFile> files = source_of(task, program).files;
  std::erase_if(files, is_cpp_header);
  if (files.size() != 1 || !(is_cpp_source(files.front()) || files.front().name.ends_with(".py"))) return std::nullopt;
  return files.front();
}

// Writes the program under this name, with any build script. Returns how a run script starts it.
std::string put_wrapped_program(const Task& task, const ProgramSpec& program, const std::string& name,
                                const fs::path& folder) {
  bool compiled = false;
  const Source source = source_of(task, program);
  if (includes_testlib(program.path) && !source.has("testlib.h")) {
    throw InputError(program.path.string() + ": cannot be exported without testlib.h; put that beside it");
  }
  for (const SourceFile& file : source.files) {
    compiled |= is_cpp_source(file);
    put_file(folder / (is_cpp_header(file) ? file.name : name + (is_cpp_source(file) ? ".cpp" : ".py")), file.content);
  }
  if (compiled) put_file(folder / "build", substitute(kBuildScript, {{"name", name}}), true);
  return compiled ? "\"$here/" + name + "\"" : "python3 \"$here/" + name + ".py\"";
}

}  // namespace

bool can_wrap_checker(const Task& task, const ProgramSpec& checker) {
  if (checker.convention != Convention::testlib && checker.convention != Convention::hustoj) return false;
  const std::optional<SourceFile> file = lone_cpp_or_python(task, checker);
  return file && passes_of(task) == 1 && !task.is<Interactive>() && !may_give_points(task, checker);
}

bool may_give_points(const Task& task, const ProgramSpec& checker) {
  const Arguments words =
      checker.convention == Convention::kattis
          ? Arguments{"score.txt", "score_multiplier"}
          : Arguments{"quitp", "_pc(", "(_points", "\"points", "'points", "\\npoints", "partially correct"};
  return std::ranges::any_of(source_of(task, checker).files, [&](const SourceFile& file) {
    return fs::path(file.name).filename() != "testlib.h" &&
           std::ranges::any_of(words, [&](const std::string& word) { return contains(file.content, word); });
  });
}

void write_wrapped_checker(const Task& task, const ProgramSpec& checker, const fs::path& folder) {
  const bool testlib = checker.convention == Convention::testlib;
  const std::string call = put_wrapped_program(task, checker, "checker", folder) +
                           (testlib ? R"( "$input" "$output" "$answer")" : R"( "$input" "$answer" "$output")");
  // A shell gives a signal as 128 and more.
  const char* rejections = testlib ? "1 | 2 | 4 | 8" : "? | ?? | 255";
  put_file(folder / "run", substitute(kRunScript, {{"call", call}, {"rejections", rejections}}), true);
}

bool write_wrapped_validator(const Task& task, const ProgramSpec& validator, const fs::path& folder) {
  if (!lone_cpp_or_python(task, validator)) return false;
  const std::string call = put_wrapped_program(task, validator, "validator", folder);
  const char* acceptances = validator.convention == Convention::testlib ? "0" : "0 | 42";
  put_file(folder / "run", substitute(kValidatorScript, {{"call", call}, {"acceptances", acceptances}}), true);
  return true;
}

}  // namespace gavel
