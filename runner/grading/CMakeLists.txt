gavel_library(runner_grading
  SOURCES encodings.cpp job.cpp keys.cpp records.cpp schedule.cpp stored_results.cpp
  PUBLIC runner_explain
  PRIVATE nlohmann_json::nlohmann_json)

gavel_test(grading_test SOURCES encodings_test.cpp resume_test.cpp verdict_cases_test.cpp LINK runner_testing DEPENDS gavel)
