gavel_library(linkgame_solvers SOURCES plain.cpp reference.cpp PUBLIC linkgame_checker)
gavel_test(linkgame_solvers_test SOURCES reference_test.cpp LINK linkgame_solvers rapidcheck)
gavel_program(linkgame-reference reference_main.cpp)
gavel_program(linkgame-plain plain_main.cpp)
