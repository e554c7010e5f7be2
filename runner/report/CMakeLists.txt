find_package(pugixml REQUIRED)

gavel_library(runner_report
  PUBLIC runner_course
  PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::utf8proc pugixml::pugixml)

file(GLOB page CONFIGURE_DEPENDS page/*)
gavel_data(report ${page})

gavel_test(report_unit_test SOURCES gradebook_test.cpp mustache_test.cpp reports_test.cpp
  LINK runner_report runner_testing pugixml::pugixml)
gavel_test(report_test SOURCES grading_test.cpp pages_test.cpp
  LINK runner_report runner_testing pugixml::pugixml DEPENDS gavel pusher-package)
gavel_fuzzer(mustache mustache_fuzz.cpp WITH mustache.cpp LINK runner_base)
