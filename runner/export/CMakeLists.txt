gavel_library(runner_export
  SOURCES description.cpp export.cpp kattis.cpp kattis_metadata.cpp latex.cpp plain.cpp samples.cpp test_set.cpp wrapper.cpp
  PUBLIC runner_plan runner_verify)
configure_file(token_checker.cpp ${GAVEL_DATA_DIR}/export/token_checker.cpp COPYONLY)

gavel_test(export_test SOURCES export_test.cpp LINK runner_testing DEPENDS gavel problems)
