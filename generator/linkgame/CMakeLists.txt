gavel_library(linkgame_generator
  SOURCES layouts.cpp profiles.cpp questions.cpp shrinker.cpp
  PUBLIC generator_common linkgame_solvers)
gavel_test(linkgame_generator_test
  SOURCES profiles_test.cpp shrinker_test.cpp solvers_test.cpp
  LINK linkgame_generator linkgame_solvers)
gavel_program(linkgame-generator generator_main.cpp)
gavel_program(linkgame-shrinker shrinker_main.cpp)
