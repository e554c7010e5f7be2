# A toolchain file: the compiler and the libraries that scripts/setup-conda installs, and none of the system's.

# With pixi, these two are links.
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}/../.cache/conda/main" conda_main)
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}/../.cache/conda/kernel" conda_kernel)
set(conda_target x86_64-conda-linux-gnu)

set(CMAKE_CXX_COMPILER "${conda_main}/bin/${conda_target}-g++")
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES "${conda_kernel}/${conda_target}/sysroot/usr/include" "${conda_main}/include")

set(CMAKE_FIND_ROOT_PATH "${conda_main}" "${conda_main}/${conda_target}/sysroot")
set(CMAKE_PREFIX_PATH "${conda_main}")
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)

set(PKG_CONFIG_EXECUTABLE "${conda_main}/bin/pkg-config.bin" CACHE FILEPATH "")
set(ENV{PKG_CONFIG_LIBDIR} "${conda_main}/lib/pkgconfig")
set(ENV{PKG_CONFIG_PATH} "")
