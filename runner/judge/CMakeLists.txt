gavel_library(runner_judge
  SOURCES checker.cpp compare.cpp conventions.cpp stored_results.cpp solution.cpp evidence.cpp excerpt.cpp grade.cpp grader.cpp
          hints.cpp interaction.cpp job.cpp keys.cpp pending.cpp pictures.cpp records.cpp reference.cpp results.cpp
          score.cpp test_run.cpp tools.cpp verdict.cpp
  PUBLIC runner_intake runner_language runner_problem
  PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(runner_judge PRIVATE $<$<CONFIG:Release>:-O2>)

gavel_test(judge_test
  SOURCES compare_test.cpp resume_test.cpp verdict_cases_test.cpp verdict_test.cpp
  LINK runner_judge runner_testing
  DEPENDS gavel)

gavel_fuzzer(compare compare_fuzz.cpp WITH compare.cpp LINK runner_base)
