#include <algorithm>
#include <ostream>
#include <sstream>

#include "runner/base/archive_reader.hpp"
#include "runner/base/error.hpp"
#include "runner/base/output_file.hpp"
#include "runner/base/unicode.hpp"
#include "runner/base/zip_writer.hpp"
#include "runner/report/feedback.hpp"
#include "runner/report/gradebook.hpp"

namespace gavel {
namespace {

using MoodleIds = std::map<NameAndId, std::string>;

bool is_worksheet(const Enrolment::List& list) { return list.roster.kind == Roster::Kind::moodle; }

// Moodle splits the path at underscores, and reads only the id. The name is for whoever opens the zip.
std::string feedback_folder(const std::string& name, const std::string& id) {
  const std::string plain = join(folded_words(name), " ").substr(0, 100);
  const bool is_ascii = !plain.empty() && std::ranges::none_of(plain, [](char c) { return (c & 0x80) != 0; });
  return (is_ascii ? plain : "participant") + "_" + id + "_assignsubmission_file_";
}

void write_feedback_zip(const fs::path& zip, const MoodleIds& ids, const Results& results) {
  const TempFolder work;
  const FeedbackPages pages(results);
  fs::create_directory(work.path() / "pages");
  for (const Standing& standing : rank_contestants(results)) {
    const auto id = ids.find({standing.name, standing.id});
    if (id == ids.end()) continue;
    const fs::path folder = work.path() / "pages" / feedback_folder(standing.name, id->second);
    fs::create_directory(folder);
    std::ostringstream page;
    pages.write(page, standing);
    write_file(folder / "feedback.html", page.str());
  }
  write_zip(work.path() / "pages", work.path() / "zip");
  write_report(zip, [&](std::ostream& out) { out << read_file(work.path() / "zip", mib(4096)); });
}

}  // namespace

bool is_moodle_feedback(const fs::path& file) {
  try {
    ArchiveReader zip(file);
    while (const std::optional<ArchiveEntry> entry = zip.next()) {
      if (!entry->name.ends_with("_assignsubmission_file_/feedback.html") || !contains(zip.read(), "<title>Feedback: "))
        return false;
    }
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

void require_moodle_ids(const Enrolment& enrolment) {
  if (enrolment.has_moodle_teams())
    throw InputError(
        "in a group assignment, Moodle would give each page of a feedback zip to a whole group; use 'feedback' in "
        "place of 'moodle_feedback'");
  if (std::ranges::any_of(enrolment.lists(), is_worksheet)) return;
  if (enrolment.moodle_ids().empty())
    throw InputError("Moodle's feedback zip needs Moodle's ids: from its export, or from its worksheet as the roster");
  for (const auto& [person, ids] : enrolment.moodle_ids()) {
    if (ids.size() > 1)
      throw InputError("Moodle's feedback zip is for one assignment, and " + person.first +
                       " has ids of several; give each problem its worksheet as the roster");
  }
}

void write_moodle_feedback(const fs::path& zip, const Enrolment& enrolment, const Results& results) {
  for (std::size_t list = 0; list < enrolment.lists().size(); ++list) {
    if (!is_worksheet(enrolment.lists()[list])) continue;
    MoodleIds ids;
    for (const Enrolled& person : enrolment.people()) {
      if (person.rows.contains(list)) ids[person.shown] = person.rows.at(list)->id;
    }
    write_feedback_zip(path_for_roster(zip, enrolment, list), ids, results);
  }
  if (std::ranges::any_of(enrolment.lists(), is_worksheet)) return;
  MoodleIds ids;
  for (const auto& [person, own] : enrolment.moodle_ids()) ids[person] = *own.begin();
  write_feedback_zip(zip, ids, results);
}

}  // namespace gavel
