gavel_library(runner_model PUBLIC runner_base runner_spec PRIVATE nlohmann_json::nlohmann_json PkgConfig::re2)
set_source_files_properties(rules/compare.cpp rules/picking.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_UNITY_BUILD_INCLUSION ON)

gavel_test(model_test
  SOURCES serialise_test.cpp rules/classify_test.cpp rules/compare_test.cpp rules/conventions_test.cpp
          rules/losses_test.cpp rules/points_test.cpp rules/score_test.cpp
  LINK runner_model)
gavel_fuzzer(compare rules/compare_fuzz.cpp LINK runner_model)
gavel_fuzzer(judges rules/judges_fuzz.cpp LINK runner_base)
gavel_fuzzer(picking rules/picking_fuzz.cpp LINK runner_model)
