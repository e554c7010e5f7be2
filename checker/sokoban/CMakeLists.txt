gavel_library(sokoban_checker SOURCES model.cpp validator.cpp PUBLIC checker_common)
gavel_test(sokoban_checker_test SOURCES validator_test.cpp LINK sokoban_checker)
gavel_program(sokoban-validator validator_main.cpp)
gavel_fuzzer(sokoban-input model_fuzz.cpp LINK sokoban_checker)
