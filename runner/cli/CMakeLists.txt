file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "_test.cpp$")
add_executable(gavel ${sources})
target_link_libraries(gavel PRIVATE runner_engine Boost::program_options nlohmann_json::nlohmann_json)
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
