gavel_library(pusher_checker SOURCES drawing.cpp input.cpp judge.cpp PUBLIC checker_common)
gavel_program(pusher-checker checker_main.cpp)
gavel_program(pusher-validator validator_main.cpp)
