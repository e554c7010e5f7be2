#include "runner/base/draft.hpp"

#include <algorithm>
#include <optional>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/log.hpp"
#include "runner/base/paths.hpp"

namespace gavel {
namespace {

fs::path folder_above(const fs::path& path) { return fs::absolute(path).parent_path(); }

// The target's own name may be too long to add to.
fs::path place_for(const fs::path& target) {
  return folder_above(target) / (std::string(kDraftPrefix) + sha256(target.filename().native()).substr(0, 12));
}

Maker folder_maker(const Maker& fill) {
  return [&fill](const fs::path& path) {
    fs::create_directory(path);
    fill(path);
  };
}

void write_new(const fs::path& typed, bool as_folder, const Maker& make) {
  fs::path target;
  const auto require_free = [&] {
    if (fs::exists(fs::symlink_status(target)) && !(as_folder && is_empty_folder(target)))
      throw InputError(typed.string() + ": already exists; name a new " + (as_folder ? "or empty folder" : "file"));
  };
  std::optional<Draft> draft;
  bool fills = false;
  try {
    target = resolved(typed);
    for (const fs::path& folder : {target.parent_path(), target}) remove_abandoned(folder, kDraftPrefix);
    fills = is_folder(target);
    require_free();
    fs::create_directories(target.parent_path());
    draft.emplace(fills ? target / "entries" : target);
  } catch (const fs::filesystem_error& error) {
    throw InputError(typed.string() + ": cannot write there: " + error.code().message());
  } catch (const JudgeError& error) {
    throw InputError(typed.string() + ": " + error.what());
  }
  require_free();  // another gavel may have been first
  if (fills) return draft->add_all(make);
  draft->replace(target, as_folder ? folder_maker(make) : make);
}

}  // namespace

Draft::Draft(const fs::path& target) : folder_(place_for(target), fs::perms::all) {
  remove_abandoned(folder_above(target), kDraftPrefix);
}

void Draft::replace(const fs::path& place, const Maker& make) const {
  const fs::path made = unused_path();
  make(made);
  std::error_code error;
  fs::create_directories(folder_above(place), error);
  if (!error) fs::rename(made, place, error);
  // A link or a mount on the way may lead to another disk.
  if (error == std::errc::cross_device_link && folder_above(place) != folder_above(folder_.path())) {
    fs::remove_all(made);
    return Draft(place).replace(place, make);
  }
  if (error) throw JudgeError(place.string() + ": cannot write: " + error.message());
}

void Draft::write(const fs::path& place, std::string_view content) const {
  replace(place, [&](const fs::path& path) { write_file(path, content); });
}

void Draft::remove(const fs::path& place) const {
  const fs::path removed = unused_path();
  std::error_code error;
  fs::rename(place, removed, error);
  if (!error) {
    fs::remove_all(removed, error);  // or else it goes with the draft
  } else if (error != std::errc::no_such_file_or_directory) {
    fs::remove_all(place);
  }
}

void Draft::add_all(const Maker& fill) const {
  const fs::path filled = unused_path();
  folder_maker(fill)(filled);
  folder_.move_out(filled);
}

void wait_for_draft(const fs::path& target) {
  try {
    if (is_folder(place_for(target))) const Draft turn(target);
  } catch (const JudgeError& error) {
    log_debug(error.what());  // a reader need not be allowed to write
  }
}

bool is_empty_folder(const fs::path& folder) {
  const auto is_draft = [](const fs::path& entry) { return entry.filename().native().starts_with(kDraftPrefix); };
  return is_folder(folder) && std::ranges::all_of(list_folder(folder), is_draft);
}

void write_new_file(const fs::path& file, const Maker& make) { write_new(file, false, make); }

void write_new_folder(const fs::path& folder, const Maker& fill) { write_new(folder, true, fill); }

}  // namespace gavel
