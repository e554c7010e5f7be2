gavel_library(runner_intake
  PUBLIC runner_program
  PRIVATE PkgConfig::icu PkgConfig::re2)

gavel_test(intake_unit_test SOURCES intake_test.cpp LINK runner_intake runner_testing)
gavel_test(intake_test
  SOURCES class_test.cpp submission_files_test.cpp
  LINK runner_intake runner_testing
  DEPENDS gavel problems)

foreach(part dates names name_pattern layout)
  gavel_fuzzer(${part} ${part}_fuzz.cpp LINK runner_intake)
endforeach()
