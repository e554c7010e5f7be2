// The data is the name of a file or folder. What is read from it must be made of its parts, and what a platform would
// put around it must come off again.

#include "runner/classroom/intake/names.hpp"

#include <algorithm>
#include <cassert>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

void check_parts(const std::string& name, const std::optional<PlatformName>& parts) {
  if (!parts) return;
  assert(std::ranges::all_of(parts->id, is_digit));
  assert(name.starts_with(parts->contestant + "_") && name.ends_with(parts->rest));
  assert(parts->id.empty() || contains(name.substr(parts->contestant.size()), "_" + parts->id + "_"));
}

void check_platforms(const std::string& name) {
  check_parts(name, parse_moodle(name));
  check_parts(name, parse_canvas(name));

  const auto moodle = parse_moodle("Li Lei_42_assignsubmission_file_" + name);
  assert(moodle && moodle->contestant == "Li Lei" && moodle->id == "42" && moodle->rest == name);
  const auto canvas = parse_canvas("lilei_LATE_42_907_" + name);
  assert(canvas && canvas->contestant == "lilei" && canvas->id == "42" && canvas->rest == name);
  assert(canvas->upload == 907 && canvas->late);
}

void check_problems(const std::string& name) {
  static const std::vector<ProblemName> problems{
      {"pusher", "PusherBoy"}, {"pusherhard", ""}, {"linkgame", "连连看"}, {"a", "A + B"}, {"2", "Two"}};
  const NameParts parts = parse_name(name, problems);
  for (const std::string& problem : parts.problems) {
    assert(std::ranges::count(problems, problem, &ProblemName::name) == 1);
    assert(std::ranges::count(parts.problems, problem) == 1);
  }
  assert(parts.problems.size() == 1 ? parts.without_problem.size() <= name.size() : parts.without_problem == name);
  assert(parts.rest == to_lower(parts.rest));
  // These become contestants' names, so no character may be cut in two.
  assert(!is_utf8(name) || (is_utf8(parts.without_problem) && is_utf8(parts.rest)));

  // Whatever a problem is called, its own name means it alone.
  assert(name.empty() || parse_name(name, {{name, ""}}).is_just_problem());
}

}  // namespace
}  // namespace gavel

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string name(data, size);
  gavel::check_platforms(name);
  gavel::check_problems(name);
  return 0;
}
