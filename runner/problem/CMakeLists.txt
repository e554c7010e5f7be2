find_package(pugixml REQUIRED)

gavel_library(runner_problem
  SOURCES catalog.cpp comparison.cpp contest.cpp examples.cpp hydro.cpp kattis.cpp kattis_data.cpp legacy_data.cpp
          package_files.cpp plain.cpp polygon.cpp problem.cpp settings.cpp subtasks.cpp windows_text.cpp workshop.cpp
          xml.cpp
  PUBLIC runner_base
  PRIVATE pugixml::pugixml)

gavel_test(packages_test SOURCES packages_test.cpp windows_text_test.cpp LINK runner_problem runner_testing DEPENDS gavel)
