find_package(pugixml REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

gavel_library(runner_report
  PUBLIC runner_course
  PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::utf8proc pugixml::pugixml)
target_include_directories(runner_report SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})

file(GLOB page CONFIGURE_DEPENDS page/*)
gavel_data(report ${page})

gavel_test(report_unit_test SOURCES gradebook_test.cpp reports_test.cpp LINK runner_report runner_testing pugixml::pugixml)
gavel_test(report_test SOURCES grading_test.cpp pages_test.cpp
  LINK runner_report runner_testing pugixml::pugixml DEPENDS gavel pusher-package)
