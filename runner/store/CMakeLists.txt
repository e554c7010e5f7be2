find_package(SQLite3 REQUIRED)
find_library(SQLITECPP_LIBRARY SQLiteCpp REQUIRED)

gavel_library(runner_store
  PUBLIC runner_base
  PRIVATE ${SQLITECPP_LIBRARY} SQLite::SQLite3)

gavel_test(store_test SOURCES store_test.cpp LINK runner_store)
