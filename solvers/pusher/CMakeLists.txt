gavel_library(pusher_solvers
  SOURCES beam.cpp exhaustive.cpp plain.cpp reference.cpp repair.cpp retrace.cpp
  PUBLIC pusher_checker)
gavel_program(pusher-reference reference_main.cpp)
gavel_program(pusher-plain plain_main.cpp)
gavel_test(pusher_solvers_test
  SOURCES properties_test.cpp reference_test.cpp
  LINK pusher_solvers rapidcheck)
