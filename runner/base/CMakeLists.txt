pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)
find_package(Iconv REQUIRED)

gavel_library(runner_base
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE spdlog::spdlog Iconv::Iconv OpenSSL::Crypto PkgConfig::archive PkgConfig::uchardet PkgConfig::utf8proc
          PkgConfig::yaml)
target_compile_options(runner_base PRIVATE $<$<CONFIG:Release>:-O2>)

gavel_test(base_test SOURCES draft_test.cpp encoding_test.cpp text_test.cpp yaml_writer_test.cpp LINK runner_base)
gavel_test(archive_test SOURCES archive_test.cpp LINK runner_testing)
