gavel_library(runner_store SOURCES build_cache.cpp PUBLIC runner_base)
