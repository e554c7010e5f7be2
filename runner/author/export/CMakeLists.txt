pkg_check_modules(cmark REQUIRED IMPORTED_TARGET libcmark-gfm)

gavel_library(runner_export
  PUBLIC runner_examples runner_plan
  PRIVATE PkgConfig::cmark PkgConfig::re2)
gavel_data(export data/hydro_verdict.cpp data/token_checker.cpp ../../model/rules/judges.hpp)

gavel_test(export_test SOURCES export_test.cpp LINK runner_testing DEPENDS gavel problems)
