gavel_library(runner_language
  SOURCES builder.cpp class_archive.cpp code.cpp compile.cpp compile_server.cpp diagnostics.cpp first_lines.cpp harness.cpp head_starts.cpp
          java_names.cpp language.cpp lexer.cpp library_stamp.cpp needed_files.cpp own_builds.cpp program.cpp
          program_folder.cpp python_text.cpp samples.cpp sanitizer_report.cpp source.cpp
          toolchain.cpp traces.cpp warm_up.cpp
  PUBLIC runner_sandbox runner_store)
configure_file(languages.yaml ${GAVEL_DATA_DIR}/languages.yaml COPYONLY)
foreach(file gavel_sampler.c gavel_sampler.py GavelSampler.java)
  configure_file(samplers/${file} ${GAVEL_DATA_DIR}/language/${file} COPYONLY)
endforeach()

gavel_test(language_test
  SOURCES builder_test.cpp compile_server_test.cpp lexer_test.cpp source_test.cpp toolchain_test.cpp traces_test.cpp
  LINK runner_language runner_testing DEPENDS gavel)
gavel_fuzzer(traces traces_fuzz.cpp LINK runner_language)
gavel_fuzzer(lexer lexer_fuzz.cpp LINK runner_language)
gavel_fuzzer(harness harness_fuzz.cpp LINK runner_language)
configure_file(gavel_harness.py ${GAVEL_DATA_DIR}/language/gavel_harness.py COPYONLY)
configure_file(GavelPractice.java ${GAVEL_DATA_DIR}/language/GavelPractice.java COPYONLY)
configure_file(GavelCompiler.java ${GAVEL_DATA_DIR}/language/GavelCompiler.java COPYONLY)
