#include "runner/report/source_tree.hpp"

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/report/csv.hpp"
#include "runner/report/file_names.hpp"
#include "runner/report/output_file.hpp"

namespace gavel {
namespace {

// It lists the folders that gavel made, which are all that it removes.
constexpr const char* kSourcesMark = ".gavel-sources";

std::string quoted_cell(const std::string& text) { return '"' + replace_all(text, "\"", "\"\"") + '"'; }

void remove_earlier_sources(const fs::path& folder) {
  if (!is_file(folder / kSourcesMark)) return;
  const std::vector<std::string> made = split(read_file(folder / kSourcesMark, mib(16)), '\n');
  for (const std::string& name : made) {
    if (!name.empty() && is_within(fs::weakly_canonical(folder / name).parent_path(), fs::canonical(folder)))
      fs::remove_all(folder / name);
  }
}

}  // namespace

void require_source_folder(const fs::path& folder) {
  require_writable_folder(folder);
  if (is_folder(folder) && !fs::is_empty(folder) && !is_file(folder / kSourcesMark))
    throw InputError(folder.string() + ": holds other files; name a new or empty folder for the sources");
}

void write_sources(const fs::path& folder, const Results& results) {
  make_report_folder(folder);
  remove_earlier_sources(folder);
  const std::vector<Standing> standings = rank_contestants(results);
  const std::vector<std::string> names = file_names(standings, "");
  std::map<fs::path, std::string> lists;
  std::string made;
  write_file(folder / kSourcesMark, made);
  for (std::size_t row = 0; row < standings.size(); ++row) {
    for (const Entry& entry : standings[row].entries) {
      const SubmissionResult* result = entry.counted();
      if (result == nullptr || result->language.empty()) continue;
      const fs::path root = fs::path(result->submission.problem) / result->language;
      const fs::path own = root / names[row];
      made += own.native() + "\n";
      for (const SourceFile& file : result->submission.snapshot->files) {
        make_report_folder((folder / own / file.name).parent_path());
        write_file(folder / own / file.name, decode_source(file.content, result->submission.encoding, true));
        if (!fs::path(file.name).has_extension()) continue;
        lists[root] += quoted_cell(as_text_cell(names[row] + "/" + file.name)) + "," +
                       quoted_cell(as_text_cell(standings[row].name)) + "," + std::string(to_text(result->verdict)) +
                       "\n";
      }
    }
  }
  for (const auto& [root, rows] : lists) {
    write_file(folder / root / "info.csv", "filename,full_name,label\n" + rows);
    made += (root / "info.csv").native() + "\n";
  }
  write_file(folder / kSourcesMark, made);
}

}  // namespace gavel
