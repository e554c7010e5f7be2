gavel_library(runner_judge
  SOURCES checker.cpp compare.cpp conventions.cpp entrant.cpp grade.cpp grader.cpp interaction.cpp judging.cpp
          reference.cpp results.cpp score.cpp test_run.cpp tools.cpp verdict.cpp
  PUBLIC runner_intake runner_language runner_problem)
