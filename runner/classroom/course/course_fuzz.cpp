// Any text is a course file or an InputError that names it.

#include <cassert>

#include "runner/base/error.hpp"
#include "runner/classroom/course/lateness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  try {
    const CourseFile course =
        read_course(Yaml::parse({data, size}, "course.yaml"), "course.yaml", {{"time-limit"}, {"jobs"}, {"csv"}});
    for (const CourseProblem& problem : course.problems) {
      const double penalty = judge_lateness(problem.late, 0, 1'000'000, 10).penalty;
      assert(penalty >= 0 && penalty <= 10);
    }
  } catch (const InputError& error) {
    assert(std::string_view(error.what()).starts_with("course.yaml"));
  }
  return 0;
}
