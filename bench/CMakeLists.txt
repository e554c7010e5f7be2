add_executable(bench-spawn EXCLUDE_FROM_ALL spawn.cpp)
target_link_libraries(bench-spawn PRIVATE gavel_warnings)
add_custom_target(bench-programs DEPENDS bench-spawn)

if(TARGET PkgConfig::nats)
  add_executable(bench-instant-worker EXCLUDE_FROM_ALL instant_worker.cpp)
  target_link_libraries(bench-instant-worker PRIVATE runner_cluster)
  add_dependencies(bench-programs bench-instant-worker)
endif()

add_executable(pusher-curve EXCLUDE_FROM_ALL pusher_curve.cpp)
set_target_properties(pusher-curve PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_link_libraries(pusher-curve PRIVATE pusher_solvers pusher_generator)
