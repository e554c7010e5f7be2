gavel_library(runner_verify
  SOURCES data_checks.cpp example_checks.cpp example_runs.cpp promises.cpp time_limit.cpp
  PUBLIC runner_judge)
