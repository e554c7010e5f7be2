gavel_library(runner_engine
  SOURCES check.cpp course.cpp describe.cpp engine.cpp gen.cpp grade.cpp harden.cpp overrides.cpp pending_tests.cpp prepare.cpp rivals.cpp
          solve.cpp stress.cpp verify.cpp
  PUBLIC runner_cluster runner_course runner_export runner_harden runner_search runner_verify)

gavel_test(engine_test SOURCES engine_test.cpp library_test.cpp LINK runner_engine runner_testing DEPENDS gavel)
