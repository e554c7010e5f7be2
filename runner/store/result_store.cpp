#include "runner/store/result_store.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>

#include <ctime>
#include <random>
#include <set>
#include <thread>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"
#include "runner/store/cache_folder.hpp"

namespace gavel {
namespace {

constexpr int kBusyMilliseconds = 20'000;
constexpr std::uint64_t kWritesPerTrim = 20'000;
// Noting each use would make a run that changes nothing write to the file.
constexpr std::int64_t kUseResolutionSeconds = 3600;

constexpr const char* kSchema = R"(
  CREATE TABLE IF NOT EXISTS programs (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, used INTEGER NOT NULL);
  CREATE TABLE IF NOT EXISTS records (program INTEGER NOT NULL, item TEXT NOT NULL, run INTEGER NOT NULL,
                                      checksum TEXT NOT NULL, record BLOB NOT NULL, PRIMARY KEY (program, item)) WITHOUT ROWID;
)";

// SQLite notices damage to its structure, but not to the bytes in it.
std::string checksum(const std::string& program, const std::string& item, const std::string& record) {
  return Fingerprint().add(program).add(item).add(record).finish().substr(0, 16);
}

std::int64_t number(SQLite::Database& database, const char* query) { return database.execAndGet(query).getInt64(); }

SQLite::Database connect_to(const fs::path& file) {
  return {file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX, kBusyMilliseconds};
}

std::int64_t schema_version(SQLite::Database& database) {
  const std::int64_t version = number(database, "PRAGMA user_version");
  if (version > ResultStore::kSchemaVersion) throw JudgeError("it was written by a newer gavel, and is left as it is");
  return version;
}

// WAL mode keeps its index in shared memory, which two machines cannot share. An exclusive connection does without.
void leave_wal_mode(const fs::path& file) {
  SQLite::Database database = connect_to(file);
  database.exec("PRAGMA locking_mode = EXCLUSIVE");
  schema_version(database);
  if (database.execAndGet("PRAGMA journal_mode = DELETE").getString() != "delete") {
    throw JudgeError("it is in WAL mode, which is not safe on a network disk");
  }
}

SQLite::Database open_database(const fs::path& file) {
  const bool local = is_on_local_disk(file.parent_path());
  if (!local) leave_wal_mode(file);
  SQLite::Database database = connect_to(file);
  const std::int64_t version = schema_version(database);
  // In WAL mode a commit needs no fsync to survive a kill, and readers do not wait for a writer.
  database.exec("PRAGMA synchronous = NORMAL");
  if (version == 0) {
    database.exec("PRAGMA auto_vacuum = INCREMENTAL");
    if (local) database.exec("PRAGMA journal_mode = WAL");
    database.exec("BEGIN IMMEDIATE");
    database.exec(kSchema);
    database.exec("PRAGMA user_version = " + std::to_string(ResultStore::kSchemaVersion) + "; COMMIT");
  }
  return database;
}

bool is_damage(const SQLite::Exception& error) {
  // A plain error in fixed statements means that the tables are not ours.
  const int code = error.getErrorCode();
  return code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR;
}

// Runs a prepared statement that returns no rows.
void execute(SQLite::Statement& statement) {
  statement.exec();
  statement.reset();
}

}  // namespace

struct ResultStore::Connection {
  SQLite::Database database;
  SQLite::Statement select{database,
                           "SELECT item, checksum, record, used FROM programs JOIN records ON program = id "
                           "WHERE key = ? AND run != ?"};
  SQLite::Statement touch{database,
                          "INSERT INTO programs (key, used) VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET used = ?2"};
  SQLite::Statement insert{database,
                           "INSERT OR REPLACE INTO records SELECT id, ?, ?, ?, ? FROM programs WHERE key = ?"};

  void mark_used(const std::string& program) {
    touch.bind(1, program);
    touch.bind(2, static_cast<std::int64_t>(std::time(nullptr)));
    execute(touch);
    marked.insert(program);
  }

  std::set<std::string> marked;
};

ResultStore::ResultStore(const fs::path& cache, Bytes cap)
    : file_(cache / kFileName), cap_(cap), run_(std::random_device()()) {}

ResultStore::~ResultStore() {
  if (written_ > 0 && !read_only_) guarded([&] { trim(); });
}

void ResultStore::open() {
  make_cache_folder(file_.parent_path());
  // Two gavels that create the file at once can each be told that it is busy, without the usual wait.
  for (int attempt = 1; !connection_; ++attempt) {
    try {
      connection_.reset(new Connection{open_database(file_)});
    } catch (const SQLite::Exception& error) {
      if (error.getErrorCode() != SQLITE_BUSY || attempt == 5) throw;
      std::this_thread::sleep_for(std::chrono::milliseconds(attempt * (10 + run_ % 40)));
    }
  }
}

template <typename Action>
void ResultStore::guarded(Action action) {
  const std::lock_guard lock(mutex_);
  while (!off_) {
    try {
      if (!connection_) open();
      return action();
    } catch (const std::runtime_error& error) {
      const auto* failure = dynamic_cast<const SQLite::Exception*>(&error);
      const bool was_open = connection_ != nullptr;
      connection_.reset();
      if (failure != nullptr && is_damage(*failure) && !std::exchange(set_aside_, true)) {
        std::error_code ignored;
        for (const std::string part : {"", "-wal", "-shm", "-journal"}) {
          fs::rename(file_.string() + part, file_.string() + ".damaged" + part, ignored);
        }
        log_warning(file_.string() + " is damaged (" + error.what() + "), and was set aside as " + kFileName +
                    ".damaged");
        continue;
      }
      // On a full disk, what is already stored can still be read.
      off_ = !was_open || read_only_;
      if (!std::exchange(read_only_, true))
        log_warning("results are not being stored in " + file_.string() + ": " + error.what());
      return;
    }
  }
}

ResultStore::Records ResultStore::get(const std::string& program) {
  Records records;
  guarded([&] {
    records.clear();
    SQLite::Statement& select = connection_->select;
    select.bind(1, program);
    select.bind(2, run_);
    std::int64_t used = 0;
    while (select.executeStep()) {
      const auto& [item, record] =
          *records.emplace(select.getColumn(0).getString(), select.getColumn(2).getString()).first;
      if (select.getColumn(1).getString() != checksum(program, item, record)) {
        throw SQLite::Exception("a record fails its checksum", SQLITE_CORRUPT);
      }
      used = select.getColumn(3).getInt64();
    }
    select.reset();
    if (!records.empty() && !read_only_ && std::time(nullptr) - used > kUseResolutionSeconds)
      connection_->mark_used(program);
  });
  if (off_) records.clear();
  return records;
}

void ResultStore::put(const std::string& program, const std::string& item, const std::string& record) {
  guarded([&] {
    if (read_only_) return;
    if (!connection_->marked.contains(program)) connection_->mark_used(program);
    SQLite::Statement& insert = connection_->insert;
    insert.bind(1, item);
    insert.bind(2, run_);
    insert.bind(3, checksum(program, item, record));
    insert.bind(4, record.data(), static_cast<int>(record.size()));
    insert.bind(5, program);
    execute(insert);
    if (++written_ % kWritesPerTrim == 0) trim();
  });
}

void ResultStore::trim() {
  SQLite::Database& database = connection_->database;
  const auto size = [&] {
    return Bytes{static_cast<std::uint64_t>(number(database,
                                                   "SELECT (page_count - freelist_count) * page_size FROM "
                                                   "pragma_page_count, pragma_freelist_count, pragma_page_size"))};
  };
  if (size() <= cap_) return;
  // The oldest eighth goes at a time.
  while (size() > cap_ && number(database, "SELECT count(*) FROM programs") > 0) {
    database.exec(R"(
      BEGIN IMMEDIATE;
      DELETE FROM programs WHERE id IN (SELECT id FROM programs ORDER BY used, id LIMIT (SELECT count(*) / 8 + 1 FROM programs));
      DELETE FROM records WHERE program NOT IN (SELECT id FROM programs);
      COMMIT)");
  }
  connection_->marked.clear();
  database.exec("PRAGMA incremental_vacuum");
}

bool ResultStore::clear() {
  guarded([&] {
    connection_->database.exec(
        "BEGIN IMMEDIATE; DELETE FROM records; DELETE FROM programs; COMMIT; PRAGMA incremental_vacuum; "
        "PRAGMA wal_checkpoint(TRUNCATE)");
    connection_->marked.clear();
  });
  return !read_only_;
}

}  // namespace gavel
