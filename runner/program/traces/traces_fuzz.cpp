// The data is what a program, a sanitizer or a compiler has printed.

#include "runner/program/traces/traces.hpp"

#include <cassert>

#include "runner/base/unicode.hpp"
#include "runner/program/traces/line_coverage.hpp"
#include "runner/program/traces/sanitizer_report.hpp"
#include "runner/program/traces/stack_samples.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  const std::string_view text(data, size);
  const std::vector<std::string> files{"a.c", "", "lib/b.py"};
  const auto is_sound = [](SourcePlace place) { return (place.file == 0 || place.file == 2) && place.line > 0; };
  for (const SourcePlace place : places_in(text, files)) assert(is_sound(place));
  for (const CompilerWarning& warning : warnings_in(text, files)) assert(is_sound(warning.place));
  if (const auto place = place_of_crash(text, files)) assert(is_sound(*place));
  if (const auto report = read_sanitizer_report(text)) assert(is_utf8(report->text));
  for (const StackSample& sample : read_samples(text)) assert(sample.time >= Seconds());
  for (const SourcePlace place :
       read_unreached(text, read_blocks(text, files), files).value_or(std::set<SourcePlace>()))
    assert(is_sound(place));
  for (const SanitizerReport& report : read_overflows(text)) assert(is_utf8(report.text));
  addresses_in(text);
  sanitizer_failure(text);
  return 0;
}
