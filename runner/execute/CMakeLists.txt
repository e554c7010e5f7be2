gavel_library(runner_execute
  SOURCES checker.cpp exchange.cpp find_convention.cpp grader.cpp reference.cpp sanitize.cpp solution.cpp sources.cpp task_type.cpp
          tool_run.cpp tools.cpp validators.cpp variants.cpp tasks/batch.cpp tasks/communication.cpp tasks/interactive.cpp
          tasks/multi_pass.cpp tasks/output_only.cpp
  PUBLIC runner_rules)
configure_file(dmoj_check.py ${GAVEL_DATA_DIR}/execute/dmoj_check.py COPYONLY)
