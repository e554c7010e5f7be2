# What `cmake --install` installs. The folders under the prefix are fixed: runner/base/locations.cpp relies on them.

set(manual "${PROJECT_BINARY_DIR}/manual")
get_property(packages GLOBAL PROPERTY GAVEL_PACKAGES)

# The program prints its own man page and completion. They name the built-ins, so they follow that list too.
file(CONFIGURE OUTPUT "${manual}/packages.txt" CONTENT "@packages@" @ONLY)
list(TRANSFORM packages APPEND /problem.yaml OUTPUT_VARIABLE titles)
list(TRANSFORM packages APPEND /generators/gavel.yaml OUTPUT_VARIABLE profiles)
add_custom_command(
  OUTPUT "${manual}/gavel.1" "${manual}/gavel.bash"
  COMMAND gavel --man-page > "${manual}/gavel.1"
  COMMAND gavel --bash-completion > "${manual}/gavel.bash"
  DEPENDS gavel "${GAVEL_DATA_DIR}/cli/gavel.1" "${GAVEL_DATA_DIR}/cli/gavel.bash" "${manual}/packages.txt" ${titles}
          ${profiles}
  COMMENT "Writing the man page and the completion"
  VERBATIM)
add_custom_target(manual ALL DEPENDS "${manual}/gavel.1" "${manual}/gavel.bash")
add_dependencies(manual problems)

list(TRANSFORM packages REPLACE ".*/" "" OUTPUT_VARIABLE names)
install(CODE "set(problems ${names})")
install(SCRIPT "${CMAKE_CURRENT_LIST_DIR}/PreparePrefix.cmake")

set(runnable OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
install(TARGETS gavel DESTINATION bin)
install(TARGETS gavel-helper gavel-warm DESTINATION libexec/gavel)
# The packages' binaries stay under share/gavel, which the sandbox hides: a submission can read /usr/lib and /usr/libexec.
install(DIRECTORY "${GAVEL_DATA_DIR}" DESTINATION share DIRECTORY_PERMISSIONS ${runnable} MESSAGE_NEVER
  REGEX "/generators/bin/[^/]+$|/(build|run)$" PERMISSIONS ${runnable})
install(FILES "${manual}/gavel.1" DESTINATION share/man/man1)
install(FILES "${manual}/gavel.bash" DESTINATION share/bash-completion/completions RENAME gavel)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION share/doc/gavel)
install(DIRECTORY docs DESTINATION share/doc/gavel DIRECTORY_PERMISSIONS ${runnable} MESSAGE_NEVER
  REGEX "/(CMakeLists.txt|manual_test.py)$" EXCLUDE)
