#pragma once

#include <atomic>
#include <functional>

#include "runner/base/locked_folder.hpp"

// The one way in which gavel changes files that outlast it, so that a kill or a second gavel harms none.
namespace gavel {

inline constexpr std::string_view kDraftPrefix = ".gavel-draft-";

// Writes a file or a folder at the path that it is given, where there is nothing yet.
using Maker = std::function<void(const fs::path&)>;

// A hidden folder in which files are made whole before they move to their places. Any thread may use it.
class Draft {
 public:
  // It lies beside `target`, which need not exist, and is also a lock: another draft for that target waits until this
  // one has gone. Making it removes the drafts that killed gavels left in that folder. Throws a JudgeError.
  explicit Draft(const fs::path& target);

  // In one step. They make the folders above `place`. A link is replaced, and not followed.
  void replace(const fs::path& place, const Maker& make) const;
  void write(const fs::path& place, std::string_view content) const;
  // In one step, also for a folder. It need not exist.
  void remove(const fs::path& place) const;
  // Has `fill` fill a folder, whose entries then move to beside the draft: in the end all of them, or none.
  void add_all(const Maker& fill) const;

  // A path in the draft, for whatever is needed on the way.
  fs::path unused_path() const { return folder_.path() / std::to_string(++used_); }

 private:
  LockedFolder folder_;
  mutable std::atomic<std::uint64_t> used_ = 0;
};

// For a reader: returns once no gavel has a draft for this target.
void wait_for_draft(const fs::path& target);

// Whether it is a folder that holds nothing, or only drafts.
bool is_empty_folder(const fs::path& folder);

// These throw an InputError if something is there already, or nothing can be written there. The folder may also be an
// empty one, which is filled and not replaced, as it may be someone's working directory.
void write_new_file(const fs::path& file, const Maker& make);
void write_new_folder(const fs::path& folder, const Maker& fill);

}  // namespace gavel
