gavel_library(generator_common SOURCES generator_main.cpp shrinker.cpp PUBLIC checker_common)
gavel_test(generator_common_test SOURCES common_test.cpp LINK generator_common)
