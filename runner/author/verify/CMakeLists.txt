gavel_library(runner_verify
  PUBLIC runner_examples runner_plan)

gavel_test(verify_test SOURCES verify_test.cpp LINK runner_testing DEPENDS gavel problems)
