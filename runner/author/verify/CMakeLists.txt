gavel_library(runner_verify
  PUBLIC runner_examples runner_plan)

gavel_test(verify_test SOURCES verify_test.cpp LINK runner_testing DEPENDS gavel problems)
gavel_test(checker_test SOURCES checker_test.cpp subtasks_test.cpp LINK runner_testing runner_verify DEPENDS gavel)
