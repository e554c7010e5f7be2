find_package(pugixml REQUIRED)

gavel_library(runner_execute PUBLIC runner_program PRIVATE PkgConfig::re2 pugixml::pugixml)
gavel_data(execute data/dmoj_check.py)

gavel_test(suites_test SOURCES dialogue_test.cpp suites/calls_test.cpp suites/suites_test.cpp
  LINK runner_testing DEPENDS gavel)
gavel_fuzzer(call-values suites/call_values_fuzz.cpp LINK runner_execute)
