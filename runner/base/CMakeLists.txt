pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)

gavel_library(runner_base
  SOURCES descriptors.cpp draft.cpp error.cpp files.cpp hash.cpp interrupt.cpp locations.cpp
          locked_folder.cpp log.cpp output_names.cpp source_files.cpp temp_folder.cpp text.cpp unicode.cpp
          units.cpp yaml.cpp yaml_writer.cpp
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE spdlog::spdlog OpenSSL::Crypto PkgConfig::utf8proc PkgConfig::yaml)
target_compile_options(runner_base PRIVATE $<$<CONFIG:Release>:-O2>)
target_sources(runner_base PRIVATE archive.cpp archive_reader.cpp encoding.cpp zip_writer.cpp)
target_link_libraries(runner_base PRIVATE PkgConfig::archive PkgConfig::uchardet)

gavel_test(base_test SOURCES draft_test.cpp encoding_test.cpp text_test.cpp yaml_writer_test.cpp LINK runner_base)

gavel_test(archive_test SOURCES archive_test.cpp LINK runner_testing)
