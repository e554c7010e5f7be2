gavel_library(runner_execute
  SOURCES checker.cpp grader.cpp interaction.cpp pending.cpp reference.cpp solution.cpp test_run.cpp tools.cpp
  PUBLIC runner_rules)
