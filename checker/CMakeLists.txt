include(${PROJECT_SOURCE_DIR}/cmake/Programs.cmake)

gavel_add_subdirectories()
