# Assembles the built-in problems as self-contained Kattis 2025-09 packages. See CONTRIBUTING.md.

include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/Programs.cmake)

# gavel_package(NAME VALIDATOR program REFERENCE program GENERATOR program
#               [SHRINKER program] [CHECKER program] [VISUALIZER program] [ACCEPTED program...])
#
# Builds ${GAVEL_DATA_DIR}/problems/NAME, as the target NAME-package, from the calling folder and from programs declared
# with gavel_program. These become input_validators/validator.cpp, submissions/accepted/reference.cpp,
# generators/generator.cpp, generators/shrinker.cpp, output_validator/checker.cpp and output_visualizer/visualizer.cpp.
# An ACCEPTED program PUZZLE-X becomes submissions/accepted/X.cpp.
#
# `gavel build` then makes the tests that generators/tests.txt lists.
function(gavel_package name)
  set(roles VALIDATOR REFERENCE GENERATOR SHRINKER CHECKER VISUALIZER)
  set(folders input_validators submissions/accepted generators generators output_validator output_visualizer)
  cmake_parse_arguments(ARG "" "${roles}" ACCEPTED ${ARGN})
  if(ARG_UNPARSED_ARGUMENTS OR NOT ARG_VALIDATOR OR NOT ARG_REFERENCE OR NOT ARG_GENERATOR)
    message(FATAL_ERROR "gavel_package(${name}) needs VALIDATOR, REFERENCE and GENERATOR, and no unknown arguments")
  endif()
  set(package "${GAVEL_DATA_DIR}/problems/${name}")

  set(programs "")
  set(sources "")
  foreach(role folder IN ZIP_LISTS roles folders)
    if(ARG_${role})
      string(TOLOWER ${role} stem)
      list(APPEND programs ${ARG_${role}})
      list(APPEND sources ${folder}/${stem}.cpp)
    endif()
  endforeach()
  foreach(program IN LISTS ARG_ACCEPTED)
    string(REGEX MATCH "[^-]+$" stem ${program})
    list(APPEND programs ${program})
    list(APPEND sources submissions/accepted/${stem}.cpp)
  endforeach()

  set(outputs "")
  _gavel_package_programs("${package}" "${programs}" "${sources}")
  _gavel_package_files("${package}" ${ARG_VALIDATOR})
  if(GAVEL_RUNNER)
    _gavel_package_tests("${package}")
  endif()
  _gavel_remove_all_but("${package}" "${outputs}")

  add_custom_target(${name}-package DEPENDS ${outputs})
  add_dependencies(problems ${name}-package)
  set_property(GLOBAL APPEND PROPERTY GAVEL_PACKAGES "${package}")
endfunction()

# Removes the packages of problems that are no longer declared.
function(gavel_remove_stale_packages)
  get_property(declared GLOBAL PROPERTY GAVEL_PACKAGES)
  file(GLOB found "${GAVEL_DATA_DIR}/problems/*")
  foreach(package IN LISTS found)
    if(NOT package IN_LIST declared)
      file(REMOVE_RECURSE "${package}")
    endif()
  endforeach()
endfunction()

# The three steps of a package. Each appends the files that it makes to the caller's `outputs`.

function(_gavel_package_programs package programs sources)
  set(made "${package}/generators/gavel.yaml")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM stem)
    list(APPEND made "${package}/${source}" "${package}/generators/bin/${stem}")
  endforeach()
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PackagePrograms.cmake")
  set(config "${CMAKE_CURRENT_SOURCE_DIR}/generators/gavel.yaml")
  cmake_path(GET package FILENAME name)
  add_custom_command(
    OUTPUT ${made}
    COMMAND "${CMAKE_COMMAND}" "-DPACKAGE=${package}" "-DBUILD=${PROJECT_BINARY_DIR}" "-DCONFIG=${config}"
            "-DPROGRAMS=${programs}" "-DSOURCES=${sources}" -P "${script}"
    DEPENDS ${programs} "${config}" "${script}"
    COMMENT "Packaging the programs of ${name}"
    VERBATIM)
  set(outputs ${outputs} ${made} PARENT_SCOPE)
endfunction()

function(_gavel_package_files package validator)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
  list(FILTER files EXCLUDE REGEX "^CMakeLists\\.txt$|^generators/gavel\\.yaml$|(^|/)(\\.|__pycache__/)|~$")
  list(TRANSFORM files PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE originals)
  list(TRANSFORM files PREPEND "${package}/" OUTPUT_VARIABLE made)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PackageFiles.cmake")
  cmake_path(GET package FILENAME name)
  add_custom_command(
    OUTPUT ${made}
    COMMAND "${CMAKE_COMMAND}" "-DPACKAGE=${package}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}" "-DFILES=${files}"
            "-DVALIDATOR=$<TARGET_FILE:${validator}>" -P "${script}"
    DEPENDS ${originals} ${validator} "${script}"
    COMMENT "Packaging the files of ${name}"
    VERBATIM)
  set(outputs ${outputs} ${made} PARENT_SCOPE)
endfunction()

# `gavel build` makes the tests, and knows which are up to date. It runs only our own programs, so it needs no sandbox.
function(_gavel_package_tests package)
  set(list_file "${CMAKE_CURRENT_SOURCE_DIR}/generators/tests.txt")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list_file}")
  file(STRINGS "${list_file}" tests REGEX "^[^# \t]")
  list(TRANSFORM tests REPLACE "[ \t].*" "")
  set(made "${package}/generators/tests.lock")
  foreach(test IN LISTS tests)
    list(APPEND made "${package}/data/secret/${test}.in" "${package}/data/secret/${test}.ans")
  endforeach()
  cmake_path(GET package FILENAME name)
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/tests.stamp")
  add_custom_command(
    OUTPUT "${stamp}"
    BYPRODUCTS ${made}
    COMMAND "${CMAKE_COMMAND}" "-DGAVEL=$<TARGET_FILE:gavel>" "-DPACKAGE=${package}" "-DSTAMP=${stamp}"
            "-DCACHE=${PROJECT_BINARY_DIR}/package-cache" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PackageTests.cmake"
    DEPENDS gavel ${outputs}
    COMMENT "Generating the tests of ${name}"
    VERBATIM)
  set(outputs ${outputs} ${made} "${stamp}" PARENT_SCOPE)
endfunction()

# Build tools never delete an output whose rule has gone, and a leftover test would go on being graded. Removing a file
# or a generator call makes CMake run again, so this is the place to notice.
function(_gavel_remove_all_but package wanted)
  file(GLOB_RECURSE found LIST_DIRECTORIES true "${package}/*")
  list(REVERSE found)
  foreach(path IN LISTS found)
    file(GLOB children "${path}/*")
    if(NOT children AND NOT path IN_LIST wanted)
      file(REMOVE_RECURSE "${path}")
    endif()
  endforeach()
endfunction()
