add_executable(gavel build.cpp cache.cpp check.cpp cluster_options.cpp command.cpp common_options.cpp completion.cpp describe.cpp doctor.cpp dry_run.cpp export.cpp gen.cpp grade.cpp harden.cpp harden_report.cpp init.cpp list.cpp main.cpp man_page.cpp new.cpp solve.cpp stress.cpp verify.cpp worker.cpp)
target_link_libraries(gavel PRIVATE runner_engine runner_report Boost::program_options nlohmann_json::nlohmann_json)
target_compile_definitions(gavel PRIVATE GAVEL_VERSION="${PROJECT_VERSION}")
set_target_properties(gavel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/templates templates/*)
foreach(file IN LISTS templates)
  configure_file(templates/${file} ${GAVEL_DATA_DIR}/cli/${file} COPYONLY)
endforeach()

gavel_test(cli_test
  SOURCES commands_test.cpp completion_test.cpp man_page_test.cpp outputs_test.cpp
  LINK runner_testing
  DEPENDS gavel problems)
