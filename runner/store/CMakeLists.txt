pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
find_library(SQLITECPP_LIBRARY SQLiteCpp REQUIRED)

gavel_library(runner_store
  PUBLIC runner_base
  PRIVATE ${SQLITECPP_LIBRARY} PkgConfig::sqlite)

gavel_test(store_test SOURCES store_test.cpp LINK runner_store)
