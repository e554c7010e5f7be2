gavel_library(runner_small
  PUBLIC runner_search
  PRIVATE PkgConfig::re2 nlohmann_json::nlohmann_json)

gavel_test(small_test SOURCES small_test.cpp LINK runner_small runner_testing DEPENDS gavel)
