gavel_library(pusher_generator
  SOURCES cuts.cpp fair_boards.cpp hard_boards.cpp profiles.cpp rewind.cpp shrinker.cpp survey.cpp
  PUBLIC generator_common pusher_solvers)
gavel_program(pusher-generator generator_main.cpp)
gavel_program(pusherhard-generator hard_generator_main.cpp)
gavel_program(pusher-shrinker shrinker_main.cpp)
gavel_program(pusherhard-shrinker hard_shrinker_main.cpp)
