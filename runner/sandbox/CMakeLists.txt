gavel_library(runner_sandbox
  SOURCES box.cpp cgroup_home.cpp helper_link.cpp helper_process.cpp landlock.cpp named_pipes.cpp no_landlock.cpp
          protocol.cpp relay.cpp sandbox.cpp task_room.cpp terminal.cpp trouble.cpp ulimits.cpp
  PUBLIC runner_base
  PRIVATE Boost::filesystem)

# Its size is the floor of every run's peak memory, so it links nothing that it does not need, and no sanitizer.
add_executable(gavel-helper
  helper/capture.cpp helper/cgroup.cpp helper/interpreters.cpp helper/launch.cpp helper/main.cpp helper/namespaces.cpp
  helper/scratch.cpp helper/supervisor.cpp helper/syscall_filter.cpp helper/typist.cpp helper/usage.cpp
  helper/watch.cpp protocol.cpp ../base/descriptors.cpp ../base/error.cpp ../base/text.cpp)
target_link_libraries(gavel-helper PRIVATE gavel_warnings PkgConfig::seccomp)
target_link_options(gavel-helper PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections -Wl,-z,now)
set_target_properties(gavel-helper PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gavel)

# It is loaded into interpreters, so it brings no other library either.
add_library(gavel-warm MODULE warm/cpython.cpp warm/serve.cpp)
target_link_libraries(gavel-warm PRIVATE gavel_warnings ${CMAKE_DL_LIBS})
target_compile_options(gavel-warm PRIVATE -fno-exceptions -fno-threadsafe-statics -fvisibility=hidden)
target_link_options(gavel-warm PRIVATE -Wl,--as-needed -Wl,-z,now)
set_target_properties(gavel-warm PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gavel)
add_dependencies(runner_sandbox gavel-helper gavel-warm)

gavel_test(sandbox_test SOURCES no_landlock_test.cpp sandbox_test.cpp trouble_test.cpp warm_test.cpp
  LINK runner_sandbox runner_testing DEPENDS gavel)
