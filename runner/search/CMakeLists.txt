gavel_library(runner_search SOURCES cuts.cpp generate.cpp search.cpp shrink.cpp PUBLIC runner_execute)

gavel_test(search_test SOURCES cuts_test.cpp stress_test.cpp LINK runner_search runner_testing DEPENDS gavel problems)
