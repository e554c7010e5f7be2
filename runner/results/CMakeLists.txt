gavel_library(runner_results SOURCES results.cpp verdict.cpp PUBLIC runner_base)
