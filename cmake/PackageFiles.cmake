# cmake -DPACKAGE=folder -DFOLDER=folder -DFILES=paths -DVALIDATOR=program -P PackageFiles.cmake
#
# Copies a problem's committed files into its package, once the validator has agreed about every input among them.

cmake_minimum_required(VERSION 3.22)

foreach(path IN LISTS FILES)
  if(path MATCHES "^data/.*\\.in$")
    execute_process(COMMAND "${VALIDATOR}" INPUT_FILE "${FOLDER}/${path}" RESULT_VARIABLE exit ERROR_VARIABLE reason)
    if(path MATCHES "^data/invalid_input/")
      if(NOT exit EQUAL 43)
        message(FATAL_ERROR "${FOLDER}/${path}: the validator should exit with 43, not ${exit}")
      endif()
    elseif(NOT exit EQUAL 42)
      message(FATAL_ERROR "${FOLDER}/${path}: ${reason}")
    endif()
  endif()
endforeach()

foreach(path IN LISTS FILES)
  cmake_path(GET path PARENT_PATH parent)
  file(MAKE_DIRECTORY "${PACKAGE}/${parent}")
  file(COPY_FILE "${FOLDER}/${path}" "${PACKAGE}/${path}")
endforeach()
