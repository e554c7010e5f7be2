# The first step of `cmake --install`. `problems` holds the built-ins' names.

set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")

# CMake would make these with the umask, which may shut other users out. Folders that exist keep their permissions.
foreach(folder bin libexec/gavel share/bash-completion/completions share/doc/gavel share/man/man1)
  if(NOT EXISTS "${prefix}/${folder}")
    execute_process(COMMAND install -d -- "${prefix}/${folder}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
endforeach()

# A test that an earlier version left behind would go on being graded.
foreach(problem IN LISTS problems)
  file(REMOVE_RECURSE "${prefix}/share/gavel/problems/${problem}")
endforeach()
