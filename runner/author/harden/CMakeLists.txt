gavel_library(runner_harden PUBLIC runner_export runner_search runner_verify)

gavel_test(harden_unit_test SOURCES mutants_test.cpp mutants.cpp LINK runner_program)
gavel_test(harden_test SOURCES harden_test.cpp LINK runner_testing DEPENDS gavel)
gavel_fuzzer(mutants mutants_fuzz.cpp WITH mutants.cpp LINK runner_program)
