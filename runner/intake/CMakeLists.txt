gavel_library(runner_intake
  SOURCES attempts.cpp called.cpp contents.cpp dates.cpp entries.cpp file_kinds.cpp groups.cpp habits.cpp
          handed_files.cpp intake.cpp layout.cpp loose_files.cpp names.cpp outputs.cpp platforms.cpp tree.cpp
  PUBLIC runner_language runner_results
  PRIVATE PkgConfig::icu PkgConfig::re2)

gavel_test(intake_test
  SOURCES class_test.cpp contents_test.cpp intake_test.cpp
  LINK runner_intake runner_testing
  DEPENDS gavel problems)

foreach(part code dates names layout)
  gavel_fuzzer(${part} ${part}_fuzz.cpp LINK runner_intake)
endforeach()
