# Compiler settings, and the functions that declare libraries and tests.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 gains nothing here, and g++ 12's -Wrestrict misfires with it.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# File-local names must therefore differ between the files of one library. The preset "separate" compiles each alone.
set(CMAKE_UNITY_BUILD ${GAVEL_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base folder, a second checkout reuses what the first compiled.
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" ${CCACHE_PROGRAM})
endif()

# The build folder mirrors an installed tree, so the program finds its data in the same way in both.
set(GAVEL_DATA_DIR ${PROJECT_BINARY_DIR}/share/gavel)

# For every target, programs that run inside the sandbox included.
add_library(gavel_warnings INTERFACE)
target_include_directories(gavel_warnings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(gavel_warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  $<$<BOOL:${GAVEL_WERROR}>:-Werror>)

# libstdc++ 12's stable algorithms call a function that it deprecates, and clang 19 blames whoever uses them.
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_FLAGS -Werror=deprecated-declarations)
check_cxx_source_compiles("#include <algorithm>\nint main(int n, char** v) { std::stable_sort(v, v + n); }"
  GAVEL_STABLE_SORT_IS_QUIET)
unset(CMAKE_REQUIRED_FLAGS)
if(NOT GAVEL_STABLE_SORT_IS_QUIET)
  target_compile_options(gavel_warnings INTERFACE -Wno-deprecated-declarations)
endif()

# For targets that run outside the sandbox. A sanitizer's runtime needs /proc and ptrace, which the sandbox denies.
add_library(gavel_options INTERFACE)
target_link_libraries(gavel_options INTERFACE gavel_warnings)
if(GAVEL_SANITIZE)
  target_compile_options(gavel_options INTERFACE
    -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(gavel_options INTERFACE -fsanitize=address,undefined)
endif()

if(BUILD_TESTING)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
  add_library(gavel_test_main STATIC runner/testing/main.cpp)
  target_link_libraries(gavel_test_main PUBLIC gavel_options GTest::gmock)
  add_custom_target(unit_tests)
endif()

# gavel_library(NAME [SOURCES file...] [EXCEPT file...] [PUBLIC library...] [PRIVATE library...])
#
# Without SOURCES, it takes every .cpp file beneath the calling folder but tests, fuzz targets and those in data/.
function(gavel_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;EXCEPT;PUBLIC;PRIVATE" ${ARGN})
  if(NOT ARG_SOURCES)
    file(GLOB_RECURSE ARG_SOURCES CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    list(FILTER ARG_SOURCES EXCLUDE REGEX "_test.cpp$|_fuzz.cpp$|^data/")
    list(REMOVE_ITEM ARG_SOURCES ${ARG_EXCEPT})
  endif()
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC gavel_options ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

# gavel_data(FOLDER file...)
#
# Copies files that gavel reads as it runs into that folder beneath its data.
function(gavel_data folder)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    configure_file(${file} ${GAVEL_DATA_DIR}/${folder}/${name} COPYONLY)
  endforeach()
endfunction()

# gavel_test(NAME SOURCES file... [LINK library...] [DEPENDS target...])
#
# One without DEPENDS runs none of our programs. It is a unit test, and gets the label "unit".
function(gavel_test name)
  if(NOT BUILD_TESTING)
    return()
  endif()
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK;DEPENDS" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  # Test bodies are glue around optimised libraries, and compile three times faster this way.
  target_compile_options(${name} PRIVATE -O0)
  target_compile_definitions(${name} PRIVATE
    GAVEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GAVEL_BINARY_DIR="${PROJECT_BINARY_DIR}")
  target_link_libraries(${name} PRIVATE ${ARG_LINK} gavel_test_main)
  if(ARG_DEPENDS)
    add_dependencies(${name} ${ARG_DEPENDS})
    set(label whole)
  else()
    add_dependencies(unit_tests ${name})
    set(label unit)
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600 LABELS ${label})
endfunction()
