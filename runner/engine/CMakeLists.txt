gavel_library(runner_engine
  PUBLIC runner_cluster runner_harden runner_report runner_small
  PRIVATE PkgConfig::re2 nlohmann_json::nlohmann_json)

gavel_test(engine_test SOURCES engine_test.cpp library_test.cpp one_program_test.cpp LINK runner_engine runner_testing DEPENDS gavel)
