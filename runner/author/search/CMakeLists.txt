gavel_library(runner_search PUBLIC runner_explain runner_plan)

gavel_test(search_unit_test SOURCES cuts_test.cpp cuts.cpp LINK runner_base)
gavel_test(search_test SOURCES coverage_test.cpp described_test.cpp stress_test.cpp LINK runner_search runner_testing
  DEPENDS gavel problems)
