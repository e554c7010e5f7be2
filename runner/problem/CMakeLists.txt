gavel_library(runner_problem
  SOURCES catalog.cpp comparison.cpp kattis.cpp kattis_data.cpp package_files.cpp plain.cpp problem.cpp settings.cpp windows_text.cpp
          workshop.cpp
  PUBLIC runner_base)
