gavel_library(runner_rules
  SOURCES classify.cpp compare.cpp conventions.cpp losses.cpp picking.cpp points.cpp score.cpp
  PUBLIC runner_language runner_problem runner_results
  PRIVATE PkgConfig::re2)
target_compile_options(runner_rules PRIVATE $<$<CONFIG:Release>:-O2>)

gavel_test(rules_test
  SOURCES classify_test.cpp compare_test.cpp conventions_test.cpp losses_test.cpp points_test.cpp score_test.cpp
  LINK runner_rules)
gavel_fuzzer(compare compare_fuzz.cpp WITH compare.cpp picking.cpp LINK runner_base PkgConfig::re2)
gavel_fuzzer(judges judges_fuzz.cpp LINK runner_base)
gavel_fuzzer(picking picking_fuzz.cpp WITH picking.cpp LINK runner_base PkgConfig::re2)
