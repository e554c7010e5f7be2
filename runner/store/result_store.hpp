#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "runner/base/files.hpp"

namespace gavel {

// Records kept between runs in SQLite, each under the key of a program and that of an item, such as a test. A record is
// on disk when put() returns, so a kill loses none. Any number of threads and gavels may share the file.
// It never fails its caller. A damaged file is set aside, and any other trouble turns the store off, with a warning.
class ResultStore {
 public:
  static constexpr int kSchemaVersion = 1;
  static constexpr Bytes kDefaultCap = mib(256);
  static constexpr const char* kFileName = "results.sqlite3";

  explicit ResultStore(const fs::path& cache, Bytes cap = kDefaultCap);
  // Evicts the programs that were used longest ago, down to the cap.
  ~ResultStore();

  // The records that other runs have stored for the program, by item.
  using Records = std::map<std::string, std::string>;
  Records get(const std::string& program);

  void put(const std::string& program, const std::string& item, const std::string& record);

  // Removes every record, in a way that is safe while other gavels use the file. Returns whether it could.
  bool clear();

 private:
  struct Connection;

  void open();
  void trim();
  template <typename Action>
  void guarded(Action action);

  fs::path file_;
  Bytes cap_;
  std::int64_t run_;  // marks this run's own records
  std::mutex mutex_;
  std::unique_ptr<Connection> connection_;
  bool off_ = false;
  bool read_only_ = false;
  bool set_aside_ = false;
  std::uint64_t written_ = 0;
};

}  // namespace gavel
