# cmake -DTEST=stem -DSCRATCH=folder -DGENERATOR=program -DARGS=list -DVALIDATOR=program
#       [-DREFERENCE=program] [-DCHECKER=program] -P PackageTest.cmake
#
# Makes TEST.in and TEST.ans. Without a REFERENCE, the generator writes the answer to the file that {answer} stands for.
# The work is done in SCRATCH, so that a failed step leaves no half-made test in the package.

cmake_minimum_required(VERSION 3.22)

set(input "${SCRATCH}/test.in")
set(answer "${SCRATCH}/test.ans")

function(run role wanted_exit)
  execute_process(COMMAND ${ARGN} TIMEOUT 300 RESULT_VARIABLE exit ERROR_VARIABLE reason)
  if(NOT exit EQUAL wanted_exit)
    message(FATAL_ERROR "${TEST}: the ${role} ended with ${exit}, not ${wanted_exit}; see ${SCRATCH}\n${reason}")
  endif()
endfunction()

file(REMOVE_RECURSE "${SCRATCH}")
file(MAKE_DIRECTORY "${SCRATCH}")
string(REPLACE "{answer}" "${answer}" ARGS "${ARGS}")
run(generator 0 "${GENERATOR}" ${ARGS} OUTPUT_FILE "${input}")
run(validator 42 "${VALIDATOR}" INPUT_FILE "${input}")
if(REFERENCE)
  run(reference 0 "${REFERENCE}" INPUT_FILE "${input}" OUTPUT_FILE "${answer}")
endif()
if(CHECKER)
  run(checker 42 "${CHECKER}" "${input}" "${answer}" "${SCRATCH}/" INPUT_FILE "${answer}")
endif()

cmake_path(GET TEST PARENT_PATH folder)
file(MAKE_DIRECTORY "${folder}")
file(RENAME "${input}" "${TEST}.in")
file(RENAME "${answer}" "${TEST}.ans")
file(REMOVE_RECURSE "${SCRATCH}")
