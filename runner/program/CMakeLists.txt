gavel_library(runner_program PUBLIC runner_model runner_sandbox runner_store PRIVATE PkgConfig::re2)
gavel_data(. languages/languages.yaml)
gavel_data(language data/gavel_harness.py data/gavel_sampler.c data/gavel_sampler.py data/GavelCompiler.java
                    data/GavelPractice.java data/GavelSampler.java data/gavel_lines.c data/gavel_lines.py)
gavel_data(language data/gavel_calls.py data/gavel_pytest.py data/gavel_suite.py data/gavel_unittest.py
                    data/GavelJUnit4.java data/GavelJUnit5.java data/GavelSuite.java)

gavel_test(program_unit_test SOURCES source/lexer_test.cpp source/source_test.cpp traces/traces_test.cpp
  LINK runner_program runner_testing)
gavel_test(program_test SOURCES build/builder_test.cpp build/compile_server_test.cpp languages/toolchain_test.cpp
  LINK runner_program runner_testing DEPENDS gavel)
gavel_fuzzer(harness source/harness_fuzz.cpp LINK runner_program)
gavel_fuzzer(lexer source/lexer_fuzz.cpp LINK runner_program)
gavel_fuzzer(pieces source/pieces_fuzz.cpp LINK runner_program)
gavel_fuzzer(traces traces/traces_fuzz.cpp LINK runner_program)
