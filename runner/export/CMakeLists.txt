pkg_check_modules(cmark REQUIRED IMPORTED_TARGET libcmark-gfm)

gavel_library(runner_export
  SOURCES comparison.cpp description.cpp export.cpp kattis.cpp kattis_metadata.cpp latex.cpp plain.cpp samples.cpp
          scoring.cpp test_set.cpp wrapper.cpp
  PUBLIC runner_plan runner_verify
  PRIVATE PkgConfig::cmark PkgConfig::re2)
foreach(file hydro_verdict.cpp token_checker.cpp ../rules/judges.hpp)
  get_filename_component(name ${file} NAME)
  configure_file(${file} ${GAVEL_DATA_DIR}/export/${name} COPYONLY)
endforeach()

gavel_test(export_test SOURCES export_test.cpp LINK runner_testing DEPENDS gavel problems)
