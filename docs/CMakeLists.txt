if(BUILD_TESTING)
  foreach(name walkthroughs links options)
    add_test(NAME Manual.${name}
      COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/manual_test.py $<TARGET_FILE:gavel> Manual.test_${name})
    set_tests_properties(Manual.${name} PROPERTIES TIMEOUT 600 LABELS whole)
  endforeach()
endif()
