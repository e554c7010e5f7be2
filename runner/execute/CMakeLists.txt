gavel_library(runner_execute
  SOURCES checker.cpp grader.cpp reference.cpp solution.cpp sources.cpp task_type.cpp tool_run.cpp tools.cpp
          validators.cpp tasks/batch.cpp tasks/interactive.cpp tasks/multi_pass.cpp
  PUBLIC runner_rules)
