gavel_library(runner_stress SOURCES cuts.cpp generate.cpp search.cpp shrink.cpp test_set.cpp PUBLIC runner_judge)

gavel_test(stress_test SOURCES cuts_test.cpp stress_test.cpp LINK runner_stress runner_testing DEPENDS gavel problems)
