gavel_library(runner_course
  PUBLIC runner_intake
  PRIVATE PkgConfig::re2 nlohmann_json::nlohmann_json)

gavel_test(course_unit_test SOURCES roster_test.cpp LINK runner_course runner_testing)
gavel_test(course_test
  SOURCES assignments_test.cpp course_test.cpp
  LINK runner_course runner_testing DEPENDS gavel)
gavel_fuzzer(roster roster_fuzz.cpp LINK runner_course)
gavel_fuzzer(course course_fuzz.cpp LINK runner_course)
