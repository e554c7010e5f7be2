gavel_library(runner_intake SOURCES intake.cpp PUBLIC runner_language)
