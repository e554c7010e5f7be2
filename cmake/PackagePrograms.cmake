# cmake -DPACKAGE=folder -DBUILD=folder -DCONFIG=file -DPROGRAMS=names -DSOURCES=paths -P PackagePrograms.cmake
#
# Copies each program's inlined source and binary into the package, and writes gavel.yaml: CONFIG, then the binaries.

cmake_minimum_required(VERSION 3.22)

file(READ "${CONFIG}" config)
string(APPEND config "binaries:\n")
foreach(program source IN ZIP_LISTS PROGRAMS SOURCES)
  cmake_path(GET source STEM stem)
  cmake_path(GET source PARENT_PATH folder)
  set(binary generators/bin/${stem})
  file(MAKE_DIRECTORY "${PACKAGE}/${folder}" "${PACKAGE}/generators/bin")
  file(COPY_FILE "${BUILD}/inlined/${program}.cpp" "${PACKAGE}/${source}")
  # A binary that is running cannot be overwritten, but it can be unlinked.
  file(REMOVE "${PACKAGE}/${binary}")
  file(COPY_FILE "${BUILD}/bin/${program}" "${PACKAGE}/${binary}")
  file(SHA256 "${PACKAGE}/${source}" sha256)
  string(APPEND config "  - source: ${source}\n    sha256: \"${sha256}\"\n    binary: ${binary}\n")
endforeach()
file(WRITE "${PACKAGE}/generators/gavel.yaml" "${config}")
