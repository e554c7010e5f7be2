gavel_library(runner_harden
  SOURCES hardening.cpp choose.cpp disagreements.cpp hunt.cpp inputs.cpp mutants.cpp suspects.cpp zones.cpp
  PUBLIC runner_search runner_export runner_verify)

gavel_test(harden_test SOURCES harden_test.cpp mutants_test.cpp LINK runner_harden runner_testing DEPENDS gavel)
gavel_fuzzer(mutants mutants_fuzz.cpp LINK runner_harden)
