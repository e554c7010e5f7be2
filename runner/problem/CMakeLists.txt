find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)

gavel_library(runner_problem
  SOURCES task.cpp serialise.cpp overrides.cpp catalog.cpp comparison.cpp contest.cpp description.cpp examples.cpp plain_comparison.cpp plan.cpp problem.cpp
          subtasks.cpp test_rules.cpp windows_text.cpp
          formats/cms.cpp formats/cms_data.cpp formats/cms_gen.cpp formats/cpp_includes.cpp formats/dmoj.cpp
          formats/drivers.cpp formats/gavel_yaml.cpp formats/hydro.cpp formats/kattis.cpp formats/kattis_data.cpp
          formats/kattis_examples.cpp formats/legacy_data.cpp formats/lemon.cpp formats/library_checker.cpp
          formats/generators_yaml.cpp formats/library_checker_info.cpp formats/links.cpp formats/loaders.cpp
          formats/luogu.cpp formats/package_files.cpp formats/pairing.cpp formats/plain.cpp formats/plain_extras.cpp
          formats/plain_judges.cpp formats/plain_parts.cpp
          formats/polygon.cpp formats/settings.cpp formats/testlib_header.cpp formats/tests_txt.cpp formats/xml.cpp
  PUBLIC runner_base runner_spec
  PRIVATE runner_language PkgConfig::re2 nlohmann_json::nlohmann_json pugixml::pugixml tomlplusplus::tomlplusplus)

gavel_test(packages_test
  SOURCES serialise_test.cpp checkers_test.cpp communication_test.cpp judges_test.cpp library_checker_test.cpp limits_test.cpp
          output_only_test.cpp packages_test.cpp plain_test.cpp windows_text_test.cpp formats/pairing_test.cpp
  LINK runner_problem runner_testing DEPENDS gavel)
gavel_fuzzer(cms-gen formats/cms_gen_fuzz.cpp LINK runner_problem)
gavel_fuzzer(tests-txt formats/tests_txt_fuzz.cpp LINK runner_problem)
gavel_fuzzer(pairing formats/pairing_fuzz.cpp LINK runner_problem)
