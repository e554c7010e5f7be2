pkg_check_modules(nats IMPORTED_TARGET GLOBAL libnats>=3.4)
if(NOT nats_FOUND)
  message(WARNING "libnats 3.4 or later was not found, so this gavel will grade on one machine only")
  gavel_library(runner_cluster SOURCES server.cpp unavailable.cpp PUBLIC runner_grading)
  return()
endif()

gavel_library(runner_cluster
  EXCEPT test_cluster.cpp unavailable.cpp
  PUBLIC runner_grading
  PRIVATE PkgConfig::nats nlohmann_json::nlohmann_json)
target_compile_definitions(runner_cluster PRIVATE GAVEL_VERSION="${PROJECT_VERSION}")

# Never built: it gives the file an entry in compile_commands.json, for editors and clang-tidy.
add_library(runner_cluster_unavailable OBJECT EXCLUDE_FROM_ALL unavailable.cpp)
target_link_libraries(runner_cluster_unavailable PRIVATE runner_grading)

gavel_test(cluster_test
  SOURCES access_test.cpp cluster_test.cpp faults_test.cpp parts_test.cpp test_cluster.cpp
  LINK runner_cluster runner_testing
  DEPENDS gavel problems)
