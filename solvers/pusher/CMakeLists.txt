gavel_library(pusher_solvers SOURCES beam.cpp exhaustive.cpp plain.cpp reference.cpp PUBLIC pusher_checker)
gavel_program(pusher-reference reference_main.cpp)
gavel_program(pusher-plain plain_main.cpp)
