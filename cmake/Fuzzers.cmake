# The libFuzzer targets, which scripts/fuzz builds with the preset "fuzz" and runs.

option(GAVEL_FUZZ "Build the fuzz targets; needs clang" OFF)

if(GAVEL_FUZZ)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    message(FATAL_ERROR "GAVEL_FUZZ needs clang, whose runtime holds libFuzzer")
  endif()
  target_compile_options(gavel_options INTERFACE -fsanitize=fuzzer-no-link)
  # ASan cannot see an index that is past the end of a view, but within the text behind it.
  target_compile_definitions(gavel_options INTERFACE _GLIBCXX_ASSERTIONS)
endif()

# gavel_fuzzer(NAME FILE [WITH file...] [LINK library...])
#
# Makes the program fuzz/NAME, as the target fuzz-NAME. WITH names sources to compile in, where their library would
# bring much else. A dictionary beside FILE, with the extension .dict, is copied to fuzz/NAME.dict.
function(gavel_fuzzer name file)
  cmake_parse_arguments(ARG "" "" "WITH;LINK" ${ARGN})
  if(GAVEL_FUZZ)
    add_executable(fuzz-${name} ${file} ${ARG_WITH})
    set_target_properties(fuzz-${name} PROPERTIES
      OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    file(APPEND ${PROJECT_BINARY_DIR}/fuzz/targets.txt "${name}\n")
    cmake_path(REPLACE_EXTENSION file .dict OUTPUT_VARIABLE dictionary)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${dictionary})
      configure_file(${dictionary} ${PROJECT_BINARY_DIR}/fuzz/${name}.dict COPYONLY)
    endif()
  else()
    # Never built: it gives FILE an entry in compile_commands.json, for editors and clang-tidy.
    add_library(fuzz-${name} OBJECT EXCLUDE_FROM_ALL ${file})
  endif()
  # The targets state their properties with assert.
  target_compile_options(fuzz-${name} PRIVATE -UNDEBUG)
  target_link_libraries(fuzz-${name} PRIVATE gavel_options ${ARG_LINK})
endfunction()

file(REMOVE ${PROJECT_BINARY_DIR}/fuzz/targets.txt)
