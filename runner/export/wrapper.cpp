#include "runner/export/wrapper.hpp"

#include <algorithm>

#include "runner/export/export.hpp"

namespace gavel {
namespace {

constexpr std::string_view kBuildScript = R"sh(#!/bin/sh
cd "$(dirname "$0")" && g++ -std=gnu++17 -O2 -I. -o checker checker.cpp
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

bool is_cpp_header(const SourceFile& file) { return file.name.ends_with(".h") || file.name.ends_with(".hpp"); }

bool is_cpp_source(const SourceFile& file) { return file.name.ends_with(".cpp") || file.name.ends_with(".cc"); }

}  // namespace

bool can_wrap_checker(const Problem& problem, const ProgramSpec& checker) {
  if (checker.convention != Convention::testlib && checker.convention != Convention::hustoj) return false;
  std::vector<SourceFile> files = source_of(problem, checker).files;
  std::erase_if(files, is_cpp_header);
  if (files.size() != 1 || problem.passes > 1 || problem.interactor) return false;
  const SourceFile& file = files.front();
  const bool gives_points = std::ranges::any_of(std::array{"quitp", "_pc(", "_points", "points ", "partially correct"},
                                                [&](const char* words) { return contains(file.content, words); });
  return !gives_points && (is_cpp_source(file) || file.name.ends_with(".py"));
}

void write_wrapped_checker(const Problem& problem, const ProgramSpec& checker, const fs::path& folder) {
  bool compiled = false;
  for (const SourceFile& file : source_of(problem, checker).files) {
    compiled |= is_cpp_source(file);
    const char* fixed_name = is_cpp_source(file) ? "checker.cpp" : "checker.py";
    put_file(folder / (is_cpp_header(file) ? file.name : fixed_name), file.content);
  }
  if (compiled) put_file(folder / "build", kBuildScript, true);
  const bool testlib = checker.convention == Convention::testlib;
  const std::string call = std::string(compiled ? R"("$here/checker")" : R"(python3 "$here/checker.py")") +
                           (testlib ? R"( "$input" "$output" "$answer")" : R"( "$input" "$answer" "$output")");
  // A shell gives a signal as 128 and more.
  const char* rejections = testlib ? "1 | 2 | 4 | 8" : "? | ?? | 255";
  put_file(folder / "run", substitute(kRunScript, {{"call", call}, {"rejections", rejections}}), true);
}

}  // namespace gavel
