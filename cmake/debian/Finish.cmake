# CPack runs this on the staged files, to add what Debian's policy asks of a package.

set(root "${CPACK_TEMPORARY_DIRECTORY}")
set(share "${root}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
set(doc "${share}/doc/gavel")

file(READ "${doc}/LICENSE" licence)
configure_file("${CMAKE_CURRENT_LIST_DIR}/copyright" "${doc}/copyright" @ONLY)
# The README links to it.
file(REMOVE "${doc}/LICENSE")
file(CREATE_LINK copyright "${doc}/LICENSE" SYMBOLIC)

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file("${CMAKE_CURRENT_LIST_DIR}/changelog" "${doc}/changelog" @ONLY)
configure_file("${CMAKE_CURRENT_LIST_DIR}/lintian-overrides" "${share}/lintian/overrides/gavel" COPYONLY)

execute_process(COMMAND gzip -9n "${share}/man/man1/gavel.1" "${doc}/changelog" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND chmod -R u=rwX,go=rX,a-s "${root}" COMMAND_ERROR_IS_FATAL ANY)
