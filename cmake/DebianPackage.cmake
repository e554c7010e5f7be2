# The Debian package that `cpack` makes of what Install.cmake installs.

set(CPACK_PACKAGE_CONTACT "The gavel authors <gavel@example.invalid>" CACHE STRING "The Debian package's maintainer")

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/debian/Finish.cmake")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "batch grader for programming contests and classes")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "\
gavel builds and runs contestants' programs in a sandbox, accepts every valid
answer, and gives a reason for every rejection. It grades Kattis and Polygon
packages and plain folders of tests, finds tiny failing inputs, and comes with
puzzles of its own. It needs Linux 5.13 or later with Landlock, and no root.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Checking, solving and generating need no compiler, since the built-ins bring their binaries.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, make, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "bash-completion, catch2, default-jdk-headless, fp-compiler, golang-go, junit4, junit5, kotlin, libgmock-dev, mono-mcs, \
nats-server, nodejs, pypy3, python3-pytest, rustc")
set(CPACK_SOURCE_GENERATOR "")

include(CPack)
