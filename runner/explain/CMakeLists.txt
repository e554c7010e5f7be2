gavel_library(runner_explain PUBLIC runner_grading)

gavel_test(explain_test SOURCES causes_test.cpp LINK runner_testing DEPENDS gavel)
gavel_fuzzer(code io_calls_fuzz.cpp WITH io_calls.cpp LINK runner_program)
