#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "runner/base/draft.hpp"
#include "runner/formats/plan.hpp"

namespace gavel {

// generators/tests.lock: which files gavel has written into a problem, and from what. Any other file, and one that has
// been changed since, is made by hand. Any thread may use it.
class MadeFiles {
 public:
  using Entry = LockEntry;
  static constexpr const char* kUnknownKey = "-";
  static constexpr const char* kUnplannedKey = "unplanned";  // so `gavel build` leaves it alone

  enum Access { kRead, kWrite };

  // To write, it waits until no other gavel does in this problem, and keeps them out while it lives.
  MadeFiles(const fs::path& problem_folder, Access access);

  // Nothing if it is not there, or is made by hand.
  std::optional<Entry> find(const fs::path& file) const;
  bool is_hand_made(const fs::path& file) const { return fs::exists(fs::symlink_status(file)) && !find(file); }
  std::vector<fs::path> all() const;

  // Leaves a file alone that has this content already.
  void write(const fs::path& file, std::string_view content, const std::string& key);
  // Removes the file too, unless it is made by hand.
  void forget(const fs::path& file);
  // Each change is appended to the lock. This writes it afresh, in order.
  void tidy() const;

  // For files that the lock does not list. It lies in generators/.
  const Draft& draft() const { return draft_.value(); }

  // The same for all the paths that lead to one place through links to folders.
  std::string name_of(const fs::path& file) const;

 private:
  fs::path folder_;
  fs::path lock_;
  std::optional<Draft> draft_;
  mutable std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

// Whether the file is there, and has this content.
bool holds(const fs::path& file, std::string_view content);

// Starts a new line if the last has no end. The file is made with its heading if need be, and UTF-16 becomes UTF-8.
void append_line(const Draft& draft, const fs::path& file, const std::string& heading, const std::string& line);

}  // namespace gavel
