gavel_library(runner_stress SOURCES cuts.cpp generate.cpp search.cpp shrink.cpp test_set.cpp PUBLIC runner_judge)
