gavel_library(runner_judge
  SOURCES dossier.cpp keys.cpp records.cpp
          checker.cpp compare.cpp conventions.cpp entrant.cpp grade.cpp grader.cpp interaction.cpp judging.cpp
          evidence.cpp excerpt.cpp pictures.cpp
          reference.cpp results.cpp score.cpp test_run.cpp tools.cpp verdict.cpp
          pending.cpp
  PUBLIC runner_intake runner_language runner_problem)
target_sources(runner_judge PRIVATE hints.cpp)

gavel_test(judge_test
  SOURCES compare_test.cpp resume_test.cpp verdict_cases_test.cpp verdict_test.cpp
  LINK runner_judge runner_testing
  DEPENDS gavel)

gavel_fuzzer(compare compare_fuzz.cpp WITH compare.cpp LINK runner_base)
