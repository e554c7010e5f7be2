gavel_library(sokoban_generator
  SOURCES boards.cpp cuts.cpp guide.cpp plays.cpp profiles.cpp shrinker.cpp
  PUBLIC generator_common sokoban_checker)
gavel_test(sokoban_generator_test
  SOURCES profiles_test.cpp shrinker_test.cpp solvers_test.cpp
  LINK sokoban_generator sokoban_solvers)
gavel_program(sokoban-generator generator_main.cpp)
gavel_program(sokoban-shrinker shrinker_main.cpp)
