gavel_library(linkgame_checker SOURCES model.cpp validator.cpp PUBLIC checker_common)
gavel_test(linkgame_checker_test SOURCES validator_test.cpp LINK linkgame_checker)
gavel_program(linkgame-validator validator_main.cpp)
gavel_fuzzer(linkgame-input model_fuzz.cpp LINK linkgame_checker)
