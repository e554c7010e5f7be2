gavel_library(runner_plan PUBLIC runner_execute runner_formats)

gavel_test(plan_test SOURCES plan_test.cpp LINK runner_testing DEPENDS gavel)
