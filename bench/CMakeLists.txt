add_executable(bench-spawn EXCLUDE_FROM_ALL spawn.cpp)
target_link_libraries(bench-spawn PRIVATE gavel_warnings)
