#include "runner/language/source.hpp"

#include <algorithm>
#include <set>

#include "runner/base/text.hpp"
#include "runner/language/java_names.hpp"

namespace gavel {
namespace {

bool is_in_language(const SourceFile& file, const Language& language, const Languages& languages) {
  const Language* found = languages.of_file(file.name, file.content);
  return language.names_its_file(file.name) || (found != nullptr && language.counts_as(found->id));
}

std::string plain_name(const SourceFile& file, const Language& language) {
  return "main" +
         (language.names_its_file(file.name) ? fs::path(file.name).extension().native() : language.extensions.front());
}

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

// javac insists that a public class is in a file of its name. Returns the class to run.
std::string name_files_after_classes(const std::vector<SourceFile*>& sources) {
  std::string entry;
  std::set<std::string> taken;
  for (const SourceFile* file : sources) taken.insert(file->name);
  for (SourceFile* file : sources) {
    JavaNames names = scan_java(file->content);
    // Its class takes the file's name, which must be fit for one, and unlike that of any type inside it.
    if (names.is_compact) names.public_class = names.main_class = "Main_" + std::to_string(taken.size());
    const std::string wanted = fs::path(file->name).replace_filename(names.public_class + ".java");
    if (!names.public_class.empty() && taken.insert(wanted).second) file->name = wanted;
    if (!names.main_class.empty() && (entry.empty() || names.main_class == "Main" || names.is_compact))
      entry = names.main_class;
  }
  return entry.empty() ? "Main" : entry;
}

}  // namespace

void Source::add(SourceFile file) {
  std::erase_if(files, [&](const SourceFile& old) { return old.name == file.name; });
  files.push_back(std::move(file));
}

bool Source::has(std::string_view name) const {
  return std::ranges::find(files, name, &SourceFile::name) != files.end();
}

bool Source::builds_itself() const {
  return !problem.empty() && variants.empty() &&
         (!command.empty() || has("Makefile") || has("makefile") || has("GNUmakefile"));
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

Staged stage(const Source& source, const Language& language, const Languages& languages) {
  Staged staged{.files = source.files};
  const bool alone = staged.files.size() == 1;
  std::vector<SourceFile*> sources;
  for (SourceFile& file : staged.files) {
    if (std::ranges::count(source.unlinked, file.name) > 0) continue;
    if (alone || is_in_language(file, language, languages)) {
      file.content = decode_source(file.content, source.encoding, language.any_bytes);
      sources.push_back(&file);
    } else if (file.name.ends_with(".h") || file.name.ends_with(".hpp")) {
      file.content = decode_source(file.content, source.encoding, true);
    }
  }
  if (sources.empty()) return staged;
  if (alone) staged.original_name = std::exchange(staged.files[0].name, plain_name(staged.files[0], language));
  staged.entry = language.entry_is_class ? name_files_after_classes(sources) : choose_entry_file(sources, language);
  if (!source.entry.empty() && (language.entry_is_class || !alone)) staged.entry = source.entry;
  for (const SourceFile* file : sources) staged.sources.push_back(file->name);
  const bool is_script = std::ranges::count(language.run, "{folder}/{entry}") > 0;
  if (source.may_hold_leftovers && is_script && source.has(staged.entry)) staged.sources = {staged.entry};
  return staged;
}

}  // namespace gavel
