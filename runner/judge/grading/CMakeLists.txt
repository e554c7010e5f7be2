gavel_library(runner_grading
  PUBLIC runner_evidence
  PRIVATE nlohmann_json::nlohmann_json)

gavel_test(grading_test SOURCES encodings_test.cpp resume_test.cpp verdict_cases_test.cpp LINK runner_testing DEPENDS gavel)
