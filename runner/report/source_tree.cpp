#include "runner/report/source_tree.hpp"

#include <set>

#include "runner/base/draft.hpp"
#include "runner/base/error.hpp"
#include "runner/base/output_file.hpp"
#include "runner/base/text.hpp"
#include "runner/report/csv.hpp"
#include "runner/report/file_names.hpp"

namespace gavel {
namespace {

// It lists the folders and files that gavel made, which are all that it replaces or removes.
constexpr const char* kSourcesMark = ".gavel-sources";

std::string quoted_cell(const std::string& text) { return '"' + replace_all(text, "\"", "\"\"") + '"'; }

std::set<std::string> earlier_entries(const fs::path& folder) {
  std::set<std::string> names;
  if (!is_file(folder / kSourcesMark)) return names;
  for (const std::string& name : split(read_file(folder / kSourcesMark, mib(16)), '\n')) {
    if (!name.empty() && is_within(fs::weakly_canonical(folder / name).parent_path(), fs::canonical(folder)))
      names.insert(name);
  }
  return names;
}

void write_submission(const fs::path& folder, const Submission& submission) {
  fs::create_directory(folder);
  for (const SourceFile& file : submission.snapshot->files) {
    make_report_folder((folder / file.name).parent_path());
    write_file(folder / file.name, decode_source(file.content, submission.encoding));
  }
}

// Each contestant's folder and each list, by its path.
std::map<std::string, Maker> entries_for(const Results& results) {
  const std::vector<Standing> standings = rank_contestants(results);
  const std::vector<std::string> names = file_names(standings, "");
  std::map<std::string, Maker> entries;
  std::map<fs::path, std::string> lists;
  for (std::size_t row = 0; row < standings.size(); ++row) {
    for (const Entry& entry : standings[row].entries) {
      const SubmissionResult* result = entry.counted();
      if (result == nullptr || result->language.empty()) continue;
      const fs::path root = fs::path(result->submission.problem) / result->language;
      entries[root / names[row]] = [result](const fs::path& path) { write_submission(path, result->submission); };
      for (const SourceFile& file : result->submission.snapshot->files) {
        if (!fs::path(file.name).has_extension()) continue;
        lists[root] += quoted_cell(as_text_cell(names[row] + "/" + file.name)) + "," +
                       quoted_cell(as_text_cell(standings[row].name)) + "," + std::string(to_text(result->verdict)) +
                       "\n";
      }
    }
  }
  for (const auto& [root, rows] : lists) {
    const std::string text = "filename,full_name,label\n" + rows;
    entries[root / "info.csv"] = [text](const fs::path& path) { write_file(path, text); };
  }
  return entries;
}

}  // namespace

void require_source_folder(const fs::path& folder) {
  require_writable_folder(folder);
  if (is_folder(folder) && !is_empty_folder(folder) && !is_file(folder / kSourcesMark))
    throw InputError(folder.string() + ": holds other files; name a new or empty folder for the sources");
}

void write_sources(const fs::path& folder, const Results& results) {
  make_report_folder(folder);
  const Draft draft(folder / kSourcesMark);
  const std::set<std::string> earlier = earlier_entries(folder);
  const std::map<std::string, Maker> entries = entries_for(results);
  std::string listed;
  for (const auto& [name, make] : entries) {
    if (fs::exists(folder / name) && !earlier.contains(name))
      throw InputError((folder / name).string() + ": --sources would overwrite this, which it did not write");
    listed += name + "\n";
  }
  // Listed before they are made, so that the next grading knows them after a kill.
  draft.write(folder / kSourcesMark, listed + join({earlier.begin(), earlier.end()}, "\n"));
  for (const std::string& name : earlier) draft.remove(folder / name);
  for (const auto& [name, make] : entries) draft.replace(folder / name, make);
  draft.write(folder / kSourcesMark, listed);
}

}  // namespace gavel
