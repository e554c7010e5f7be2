#include "runner/formats/common/package_files.hpp"

#include <algorithm>
#include <set>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/formats/common/links.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

bool is_script(const fs::path& file) { return is_file(file) && read_start(open_file(file).get(), Bytes{2}) == "#!"; }

}  // namespace

fs::path path_in_package(const Problem& problem, const Yaml& value) {
  fs::path path = path_in_package(problem, value.text(), value.where());
  if (!is_file(path) && !is_folder(path)) value.fail(value.text() + " does not exist");
  return path;
}

fs::path path_in_package(const Problem& problem, const std::string& relative, const std::string& where) {
  fs::path path = (problem.info.folder / relative).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  if (error) throw InputError(where + ": " + relative + ": " + error.message());
  if (!is_within(real, fs::canonical(problem.info.folder))) {
    throw InputError(where + ": " + relative + " is outside the problem's folder");
  }
  if (is_folder(path)) refuse_escaping_links(path, problem.info.folder);
  return path;
}

std::string data_file_name(const std::string& name, const std::string& where) {
  if (contains(name, "/") || name == "." || name == "..")
    throw InputError(where + ": '" + name + "' is not a file's name");
  return name == "stdin" || name == "stdout" ? "" : name;
}

bool is_ignored_name(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name.starts_with('-') || name == "__MACOSX" || name == "__pycache__";
}

std::vector<fs::path> package_entries(const fs::path& folder) {
  if (!is_folder(folder)) return {};
  std::vector<fs::path> entries = list_folder(folder);
  std::erase_if(entries, is_ignored_name);
  std::ranges::sort(entries);
  return entries;
}

std::vector<ProgramSpec> programs_in(const fs::path& folder, Problem& problem) {
  static const std::set<std::string> not_programs{".md",  ".txt", ".yaml",  ".h",   ".hpp", ".pdf",
                                                  ".pyc", ".o",   ".class", ".exe", ".bin", ".template"};
  std::vector<ProgramSpec> programs;
  for (const fs::path& entry : package_entries(folder)) {
    const std::string extension = entry.extension();
    if (extension == ".ctd" && folder.filename().string().starts_with("input_")) {
      problem.authoring.standards.skips_validators |= !add_checktestdata(problem, entry);
    } else if (is_validation_script(entry)) {
      problem.authoring.standards.skips_validators |= folder.filename().string().starts_with("input_");
      problem.info.notes.push_back(entry.string() + ": skipped, as gavel does not run " + extension + " validators");
    } else if (is_folder(entry) ? !package_entries(entry).empty()
                                : !not_programs.contains(extension) && (!extension.empty() || is_script(entry))) {
      programs.push_back({.path = entry});
    }
  }
  return programs;
}

std::vector<fs::path> data_entries(const fs::path& folder) {
  std::vector<fs::path> entries = package_entries(folder);
  std::erase_if(entries, [](const fs::path& entry) { return entry.extension() != ".in" && !is_folder(entry); });
  std::ranges::sort(
      entries, {}, [](const fs::path& entry) { return (is_folder(entry) ? entry.filename() : entry.stem()).string(); });
  for (const fs::path& entry : entries) {
    if (!fs::is_symlink(entry) || !is_folder(entry)) continue;
    for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
      if (fs::equivalent(above, entry)) throw InputError(entry.string() + ": a link to a folder that contains it");
    }
  }
  return entries;
}

void attach_files(TestCase& test, const fs::path& input, const fs::path& data) {
  test.name = fs::path(input).replace_extension().lexically_relative(data);
  test.input = input;
  test.answer = fs::path(input).replace_extension(".ans");
  if (!is_file(input)) throw InputError(input.string() + ": a link to a file that does not exist");
  if (!is_file(test.answer)) {
    throw InputError(input.string() + ": its answer file " + test.answer.filename().string() + " is missing");
  }
  // The Kattis formats let an answer file be a mere hint for the checker, unless the statement shows it.
  const auto beside = [&](const char* extension) { return is_file(fs::path(input).replace_extension(extension)); };
  test.answer_is_hint = !test.name.starts_with("sample/") || beside(".out") || beside(".ans.statement");
}

fs::path first_folder(const fs::path& parent, const std::vector<std::string>& names) {
  const auto found = std::ranges::find_if(names, [&](const std::string& name) { return is_folder(parent / name); });
  return parent / (found == names.end() ? names.front() : *found);
}

bool mentions_any(const fs::path& file, const Arguments& texts) {
  if (!is_file(file)) return false;
  const std::string start = decode_marked(read_start(open_file(file).get(), mib(1)));
  return std::ranges::any_of(texts, [&](const std::string& text) { return contains(start, text); });
}

}  // namespace gavel
