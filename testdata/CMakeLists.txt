include(${PROJECT_SOURCE_DIR}/cmake/Packages.cmake)

add_custom_target(problems ALL)
gavel_add_subdirectories()
gavel_remove_stale_packages()
