gavel_library(runner_explain PUBLIC runner_grading PRIVATE PkgConfig::re2)

gavel_test(explain_test SOURCES causes_test.cpp LINK runner_testing DEPENDS gavel)
gavel_fuzzer(code io_calls_fuzz.cpp WITH io_calls.cpp source_parts.cpp LINK runner_program)
