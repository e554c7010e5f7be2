# A toolchain file: the compiler and the libraries that scripts/setup-conda installs, and none of the system's.

cmake_path(SET conda NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../.cache/conda")
set(target x86_64-conda-linux-gnu)

set(CMAKE_C_COMPILER "${conda}/main/bin/${target}-gcc")
set(CMAKE_CXX_COMPILER "${conda}/main/bin/${target}-g++")
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES "${conda}/kernel/${target}/sysroot/usr/include" "${conda}/main/include")

set(CMAKE_FIND_ROOT_PATH "${conda}/main" "${conda}/main/${target}/sysroot")
set(CMAKE_PREFIX_PATH "${conda}/main")
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)

set(PKG_CONFIG_EXECUTABLE "${conda}/main/bin/pkg-config.bin" CACHE FILEPATH "")
set(ENV{PKG_CONFIG_LIBDIR} "${conda}/main/lib/pkgconfig")
set(ENV{PKG_CONFIG_PATH} "")
