gavel_library(runner_explain SOURCES excerpt.cpp gather.cpp hints.cpp pictures.cpp PUBLIC runner_execute runner_intake)
