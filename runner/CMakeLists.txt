find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS filesystem program_options)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp>=2.5)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)

# Most of gavel waits for programs and files, and -O1 compiles it in half the time. The code that goes through every byte
# of the data asks for more.
string(REPLACE "-O2" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Each links only to folders before it. scripts/check-layers holds their includes to that.
foreach(folder base testing sandbox store spec model program formats
               judge/execute judge/evidence judge/grading judge/cluster explain
               author/plan author/examples author/search author/small author/verify author/export author/harden
               classroom/intake classroom/course report engine cli)
add_subdirectory(${folder})
endforeach()
