// A date that is read names a stretch of at most a day, and reads the same once it is written out.

#include "runner/classroom/intake/dates.hpp"

#include <cassert>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const auto moment = gavel::parse_moment({data, size});
  if (!moment) return 0;
  assert(moment->first <= moment->last && moment->last - moment->first < 26L * 3600);
  const auto again = gavel::parse_moment(gavel::moment_text(moment->first));
  assert(!again || gavel::moment_text(again->first) == gavel::moment_text(moment->first));
  return 0;
}
