gavel_library(runner_language
  SOURCES builder.cpp compile.cpp diagnostics.cpp headers.cpp java_names.cpp language.cpp library_stamp.cpp program.cpp
          source.cpp toolchain.cpp warm_up.cpp
  PUBLIC runner_sandbox runner_store)
configure_file(languages.yaml ${GAVEL_DATA_DIR}/languages.yaml COPYONLY)

gavel_test(language_test
  SOURCES builder_test.cpp source_test.cpp toolchain_test.cpp
  LINK runner_language runner_testing DEPENDS gavel)
