gavel_library(sokoban_solvers SOURCES plain.cpp reference.cpp PUBLIC sokoban_checker)
gavel_test(sokoban_solvers_test SOURCES reference_test.cpp LINK sokoban_solvers rapidcheck)
gavel_program(sokoban-reference reference_main.cpp)
gavel_program(sokoban-plain plain_main.cpp)
