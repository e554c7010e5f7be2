#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/base/temp_folder.hpp"
#include "runner/store/build_cache.hpp"
#include "runner/store/cache_folder.hpp"
#include "runner/store/result_store.hpp"

namespace gavel {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;

class Store : public ::testing::Test {
 protected:
  const TempFolder folder_;
  const fs::path cache_ = folder_.path() / "cache";
  const fs::path file_ = cache_ / ResultStore::kFileName;
};

TEST_F(Store, GivesOtherRunsAnyBytesAtOnce) {
  const std::string bytes("\0'; DROP TABLE records; --\xff", 27);
  ResultStore writer(cache_);
  writer.put("program", "test", "old");
  writer.put("program", "test", bytes);
  EXPECT_THAT(ResultStore(cache_).get("program"), ElementsAre(Pair("test", bytes)));
  EXPECT_THAT(ResultStore(cache_).get("other"), IsEmpty());
  EXPECT_THAT(writer.get("program"), IsEmpty());
}

TEST_F(Store, SetsADamagedFileAsideAndGoesOn) {
  const std::vector<std::function<void(std::string&)>> damages{
      [](std::string& bytes) { bytes = std::string(5000, 'x'); },
      [](std::string& bytes) { bytes.resize(bytes.size() / 2); },
      [](std::string& bytes) { bytes.replace(bytes.find("accepted"), 8, "rejected"); }};
  for (const auto& damage : damages) {
    fs::remove_all(cache_);
    ResultStore(cache_).put("program", "test", "accepted");
    std::string bytes = read_file(file_, mib(1));
    damage(bytes);
    write_file(file_, bytes);
    ResultStore store(cache_);
    EXPECT_THAT(store.get("program"), IsEmpty());
    EXPECT_EQ(read_file(file_.string() + ".damaged", mib(1)), bytes);
    store.put("program", "test", "again");
    EXPECT_THAT(ResultStore(cache_).get("program"), ElementsAre(Pair("test", "again")));
  }
}

TEST_F(Store, LeavesANewerSchemaAlone) {
  ResultStore(cache_).put("program", "test", "result");
  SQLite::Database(file_.string(), SQLite::OPEN_READWRITE).exec("PRAGMA user_version = 99");
  const std::string before = read_file(file_, mib(1));
  {
    ResultStore store(cache_);
    EXPECT_THAT(store.get("program"), IsEmpty());
    store.put("program", "test", "other");
  }
  EXPECT_EQ(read_file(file_, mib(1)), before);
}

TEST_F(Store, DropsTheOldestProgramsAtItsCap) {
  {
    ResultStore store(cache_, kib(200));
    for (int program = 0; program < 100; ++program)
      store.put(std::to_string(program), "test", std::string(10'000, 'x'));
  }
  EXPECT_LE(size_on_disk(cache_), kib(200));
  EXPECT_THAT(ResultStore(cache_).get("0"), IsEmpty());
  EXPECT_EQ(ResultStore(cache_).get("99").size(), 1U);
}

TEST_F(Store, CanBeClearedWhileInUse) {
  ResultStore running(cache_);
  running.put("before", "test", "result");
  write_file(cache_ / "anything else", "");
  clear_cache(cache_);
  running.put("after", "test", "result");
  EXPECT_THAT(ResultStore(cache_).get("before"), IsEmpty());
  EXPECT_EQ(ResultStore(cache_).get("after").size(), 1U);
  EXPECT_FALSE(fs::exists(cache_ / "anything else"));
}

TEST_F(Store, EvictsTheBuildThatWasUsedLongestAgo) {
  const TempFolder build;
  write_file(build.path() / "program", std::string(40'000, 'x'), true);
  const TempFolder restored;
  {
    BuildCache builds(cache_, kib(100));
    for (const char* key : {"old", "used", "new"}) builds.save(key, build.path(), "a warning");
    for (const char* key : {"old", "used"}) {
      fs::last_write_time(cache_ / "builds" / key, fs::file_time_type::clock::now() - std::chrono::hours(1));
    }
    EXPECT_EQ(builds.restore("used", restored.path()), "a warning");
  }
  EXPECT_TRUE(is_executable(restored.path() / "program"));
  EXPECT_THAT(list_folder(cache_ / "builds"), ElementsAre(cache_ / "builds/new", cache_ / "builds/used"));
}

}  // namespace
}  // namespace gavel
