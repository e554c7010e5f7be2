cmake_minimum_required(VERSION 3.22)
project(gavel VERSION 0.1.0 DESCRIPTION "A batch grader with a special judge" LANGUAGES CXX)

option(GAVEL_WERROR "Treat compiler warnings as errors" OFF)
option(GAVEL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(GAVEL_RUNNER "Build the gavel program, not only the puzzles' stand-alone programs" ON)
option(BUILD_TESTING "Build the tests" ON)

include(cmake/Targets.cmake)

add_subdirectory(checker)
add_subdirectory(solvers)
add_subdirectory(generator)
add_subdirectory(testdata)
if(GAVEL_RUNNER)
  add_subdirectory(runner)
  add_subdirectory(demo)
  add_subdirectory(bench)
endif()
