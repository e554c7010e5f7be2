gavel_library(runner_search SOURCES attempt.cpp cuts.cpp doubts.cpp generate.cpp search.cpp seeds.cpp shrink.cpp shrinking.cpp slow.cpp
  PUBLIC runner_grading runner_plan)

gavel_test(search_test SOURCES cuts_test.cpp described_test.cpp stress_test.cpp
  LINK runner_search runner_testing DEPENDS gavel problems)
