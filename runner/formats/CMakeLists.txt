find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)

gavel_library(runner_formats
  PUBLIC runner_program
  PRIVATE PkgConfig::re2 nlohmann_json::nlohmann_json pugixml::pugixml tomlplusplus::tomlplusplus)

gavel_test(formats_unit_test SOURCES plain/pairing_test.cpp LINK runner_formats)
gavel_test(formats_test
  SOURCES checkers_test.cpp communication_test.cpp data_text_test.cpp judges_test.cpp library_checker_test.cpp
          limits_test.cpp output_only_test.cpp packages_test.cpp plain_test.cpp
  LINK runner_formats runner_testing DEPENDS gavel)
gavel_fuzzer(calls suite/calls_fuzz.cpp LINK runner_formats)
gavel_fuzzer(cms-gen cms/cms_gen_fuzz.cpp LINK runner_formats)
gavel_fuzzer(pairing plain/pairing_fuzz.cpp LINK runner_formats)
gavel_fuzzer(test-file beside/test_file_fuzz.cpp LINK runner_formats)
gavel_fuzzer(tests-txt tests_txt_fuzz.cpp LINK runner_formats)
