find_library(CSV_LIBRARY csv REQUIRED)

gavel_library(runner_course
  SOURCES copies.cpp course_file.cpp enrolment.cpp gradebook.cpp history.cpp lateness.cpp marks.cpp moodle_feedback.cpp
          register.cpp roster.cpp roster_list.cpp sheet.cpp
  PUBLIC runner_intake runner_problem runner_report
  PRIVATE ${CSV_LIBRARY} nlohmann_json::nlohmann_json)

gavel_test(course_test
  SOURCES assignments_test.cpp course_test.cpp roster_test.cpp
  LINK runner_course runner_testing DEPENDS gavel)
gavel_fuzzer(roster roster_fuzz.cpp LINK runner_course)
gavel_fuzzer(course course_fuzz.cpp LINK runner_course)
