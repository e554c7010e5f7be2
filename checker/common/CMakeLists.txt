gavel_library(checker_common SOURCES input_error.cpp io.cpp reader.cpp strict_reader.cpp)
gavel_test(checker_common_test SOURCES reader_test.cpp LINK checker_common)
