#include "runner/program/source/source.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/program/source/java_names.hpp"
#include "runner/program/source/outline.hpp"
#include "runner/program/source/python_names.hpp"

namespace gavel {
namespace {

bool is_in_language(const SourceFile& file, const Source& source, const Language& language,
                    const Languages& languages) {
  const Language* found = languages.of_file(file.name, file.content);
  // A package's program may have C files that are no part of it.
  const bool is_c_for_cpp = source.is_hand_in && is_taken_by_cpp(found, language);
  return language.names_its_file(file.name) || (found != nullptr && language.counts_as(found->id)) || is_c_for_cpp;
}

// A name may mean something to the toolchain, as "random.py" and "a_test.go" do.
bool has_harmless_name(const SourceFile& file, const Language& language) {
  const std::string stem = fs::path(file.name).stem();
  const bool is_lenient = is_c_family(&language) || language.is_script() || language.entry_is_class;
  const auto fits = [&](char c) {
    return is_lenient ? is_word_character(c) || contains(" .-+,()", {&c, 1}) : std::isalnum(c & 0xFF) != 0;
  };
  return language.names_its_file(file.name) && std::ranges::all_of(stem, fits) &&
         !(is_python(&language) && is_python_library(stem));
}

void rename(SourceFile& file, fs::path name, Staged& staged) {
  while (std::ranges::any_of(staged.files, [&](auto& other) { return is_within(other.name, name); })) {
    name = name.extension() == ".java" ? name.parent_path() / "_" / name.filename()
                                       : name.parent_path() / ("_" + name.filename().native());
  }
  staged.renamed.emplace_back(std::exchange(file.name, name), name);
}

void rename_if_harmful(SourceFile& file, const Language& language, Staged& staged) {
  const fs::path own = file.name;
  const std::string plain =
      "main" + (language.names_its_file(own) ? own.extension().native() : language.extensions.front());
  if (!has_harmless_name(file, language) && own.filename() != plain) rename(file, own.parent_path() / plain, staged);
}

// For a program whose entry nobody has named.
std::string choose_entry_file(const std::vector<SourceFile*>& sources, const Language& language) {
  for (const std::string& usual : language.entry) {
    for (const SourceFile* file : sources) {
      if (to_lower(file->name) == usual) return file->name;
    }
  }
  // Otherwise the one that no other file mentions.
  for (const SourceFile* file : sources) {
    const std::string module = fs::path(file->name).stem();
    const auto imports = [&](const SourceFile* other) { return other != file && contains(other->content, module); };
    if (std::ranges::none_of(sources, imports)) return file->name;
  }
  return sources.front()->name;
}

// javac insists that a public class is in a file of its name. Returns the class to run: that of `start`, if it has one.
std::string name_files_after_classes(const std::vector<SourceFile*>& sources, const SourceFile* start, Staged& staged) {
  std::string entry;
  for (SourceFile* file : sources) {
    JavaNames names = scan_java(file->content);
    // Its class takes the file's name, which must be fit for one, and unlike that of any type inside it.
    if (names.is_compact) names.public_class = names.main_class = "Main_" + std::to_string(staged.renamed.size() + 1);
    const fs::path wanted = fs::path(file->name).replace_filename(names.public_class + ".java");
    if (!names.public_class.empty() && wanted != file->name) rename(*file, wanted, staged);
    const bool is_better = start != nullptr ? file == start : names.main_class == "Main" || names.is_compact;
    if (!names.main_class.empty() && (entry.empty() || is_better)) entry = names.main_class;
  }
  return entry.empty() ? "Main" : entry;
}

// Go is given the files of one package, and finds the others by their imports.
void keep_package_of(const SourceFile& start, std::vector<SourceFile*>& sources) {
  const fs::path package = fs::path(start.name).parent_path();
  std::erase_if(sources, [&](const SourceFile* file) { return fs::path(file->name).parent_path() != package; });
}

}  // namespace

void Source::add(SourceFile file) {
  std::erase_if(files, [&](const SourceFile& old) { return old.name == file.name; });
  files.push_back(std::move(file));
}

bool Source::has(std::string_view name) const {
  return std::ranges::find(files, name, &SourceFile::name) != files.end();
}

bool Source::is_spare(const std::string& name) const { return std::ranges::count(spare, name) > 0; }

std::optional<fs::path> Source::build_folder() const {
  if (problem.empty() || !variants.empty()) return std::nullopt;
  const auto is_more_code = [&](const SourceFile& file) {
    const fs::path extension = to_lower(fs::path(file.name).extension().native());
    const bool is_source = contains(" .c .cc .cpp .cxx ", " " + extension.native() + " ");
    return file.name != entry && !is_spare(file.name) && (is_source || is_header_name(file.name));
  };
  if (command.empty() && std::ranges::none_of(files, is_more_code)) return std::nullopt;
  for (fs::path folder = fs::path(entry).parent_path();; folder = folder.parent_path()) {
    const auto lies_there = [&](const char* name) { return has((folder / name).native()); };
    if (std::ranges::any_of(std::array{"Makefile", "makefile", "GNUmakefile"}, lies_there)) return folder;
    if (!command.empty() && lies_there("CMakeLists.txt")) return folder;
    if (folder.empty()) return command.empty() ? std::nullopt : std::optional(own_folder());
  }
}

fs::path Source::own_folder() const {
  std::vector<fs::path> own;
  for (const SourceFile& file : files) {
    if (!is_spare(file.name)) own.emplace_back(file.name);
  }
  return common_folder(own);
}

fs::path common_folder(const std::vector<fs::path>& files) {
  fs::path folder = files.empty() ? fs::path() : files[0].parent_path();
  for (const fs::path& file : files) {
    while (!is_within(file, folder)) folder = folder.parent_path();
  }
  return folder;
}

bool is_makefile(const fs::path& name) {
  const std::string own = to_lower(name.filename().native());
  return own == "makefile" || own == "gnumakefile" || own.ends_with(".mk");
}

const Language* language_of(const Source& source, const Languages& languages) {
  if (!source.language.empty()) return languages.named(source.language);
  // The language of most files; a folder may hold a helper script in another.
  std::map<const Language*, int> counts;
  for (const SourceFile& file : source.files) {
    if (const Language* language = languages.of_file(file.name, file.content)) ++counts[language];
  }
  // Only the main file need name a dialect.
  for (auto& [dialect, count] : counts) {
    if (const auto base = counts.find(languages.named(dialect->dialect_of)); base != counts.end()) {
      count += std::exchange(base->second, 0);
    }
  }
  const auto most = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  if (most == counts.end()) return nullptr;
  const auto ties = std::ranges::count_if(counts, [&](const auto& entry) { return entry.second == most->second; });
  return ties == 1 ? most->first : nullptr;
}

namespace {

// Decodes the files that the toolchain reads as text, and returns the program's own sources.
std::vector<SourceFile*> decoded_sources(std::vector<SourceFile>& files, const Source& source, const Language& language,
                                         const Languages& languages) {
  const std::set<std::string> spare(source.spare.begin(), source.spare.end());
  const bool alone = files.size() == spare.size() + 1;
  std::vector<SourceFile*> sources;
  for (SourceFile& file : files) {
    const bool is_own = !spare.contains(file.name);
    const bool is_source = (alone && is_own) || is_in_language(file, source, language, languages);
    if (is_source || is_header_name(file.name)) file.content = decode_source(file.content, source.encoding);
    if (is_source && is_own) sources.push_back(&file);
  }
  return sources;
}

}  // namespace

Staged stage(const Source& source, const Language& language, const Languages& languages) {
  Staged staged{.files = source.files};
  const bool alone = staged.files.size() == std::set(source.spare.begin(), source.spare.end()).size() + 1;
  std::vector<SourceFile*> sources = decoded_sources(staged.files, source, language, languages);
  if (sources.empty()) return staged;
  const auto named = std::ranges::find(sources, source.entry, &SourceFile::name);
  SourceFile* start = named != sources.end() ? *named : nullptr;
  if (alone) start = sources.front();
  if (start != nullptr && source.is_hand_in)
    staged.working_folder = source.working_folder.value_or(fs::path(start->name).parent_path());
  if (alone) rename_if_harmful(*start, language, staged);
  if (language.entry_is_class) {
    staged.entry = name_files_after_classes(sources, start, staged);
    if (!source.entry.empty() && !source.has(source.entry)) staged.entry = source.entry;
  } else {
    staged.entry = start != nullptr ? start->name : source.entry;
    if (staged.entry.empty()) staged.entry = choose_entry_file(sources, language);
  }
  if (start != nullptr && is_go(&language)) keep_package_of(*start, sources);
  for (const SourceFile* file : sources) staged.sources.push_back(file->name);
  // The interpreter reads what the script imports, and nothing else.
  const bool checks_only_entry = source.may_hold_leftovers || (source.is_hand_in && source.from_driver.empty());
  if (checks_only_entry && language.is_script() && source.has(staged.entry)) staged.sources = {staged.entry};
  return staged;
}

}  // namespace gavel
