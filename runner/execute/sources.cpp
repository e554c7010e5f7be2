#include "runner/execute/sources.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"

namespace gavel {
namespace {

void fill_in_constants(const Problem& problem, Source& source) {
  if (problem.constants.empty()) return;
  for (SourceFile& file : source.files) {
    if (file.content.find('\0') == file.content.npos)
      file.content = substitute(file.content, problem.constants, "{{", "}}");
  }
}

// A folder may hold leftovers in any language, and a script may hold a program of its own, so the files alone cannot
// tell.
bool scripts_seem_to_use(const Source& source, const Language& language, const Languages& languages) {
  const std::string program = fs::path(language.program).filename();
  const bool named = std::ranges::any_of(source.files, [&](const SourceFile& file) {
    return (file.name == "build" || file.name == "run") && contains(file.content, program);
  });
  const bool present = std::ranges::any_of(
      source.files, [&](const SourceFile& file) { return languages.of_file(file.name) == &language; });
  return is_promised_to_scripts(language) ? named || present : named && present;
}

}  // namespace

Source source_of(const Problem& problem, const ProgramSpec& spec) {
  Source source{.files = read_source_files(spec.path), .language = spec.language, .entry = spec.entry};
  source.may_use_scripts = is_folder(spec.path);
  for (const fs::path& extra : spec.extra_files) {
    if (!source.has(extra.filename().native())) source.add({extra.filename(), read_file(extra, kLargestProgram)});
  }
  fill_in_constants(problem, source);
  return source;
}

Source runnable_source(const Problem& problem, const ProgramSpec& spec, const Languages& languages) {
  Source source = source_of(problem, spec);
  if (spec.convention == Convention::dmoj) {
    source.entry = "gavel_dmoj_check.py";
    source.add({source.entry, read_file(data_folder() / "execute/dmoj_check.py", mib(1))});
  }
  if (source.files.size() != 1 || source.uses_scripts() || language_of(source, languages) != nullptr) return source;
  SourceFile& file = source.files.front();
  if (file.content.starts_with("#!") || file.content.starts_with("\177ELF") || file.name.ends_with(".sh")) {
    file.name = "run";
    source.may_use_scripts = true;
  }
  return source;
}

bool is_runnable(const Problem& problem, const ProgramSpec& spec, const Languages& languages) {
  if (!spec.binary.empty()) return true;
  const Source source = runnable_source(problem, spec, languages);
  return source.uses_scripts() || language_of(source, languages) != nullptr;
}

std::vector<const Language*> languages_needed(const Problem& problem, const ProgramSpec& spec,
                                              const Languages& languages) {
  if (!spec.binary.empty()) return {};
  const Source source = runnable_source(problem, spec, languages);
  std::vector<const Language*> needed;
  for (const Language& language : languages.all()) {
    if (source.uses_scripts() ? scripts_seem_to_use(source, language, languages)
                              : language_of(source, languages) == &language) {
      needed.push_back(&language);
    }
  }
  return needed;
}

const Driver* add_driver(const Problem& problem, const Language& language, Source& source) {
  for (const std::string& name : {language.id, language.dialect_of, std::string("default")}) {
    const auto found = problem.drivers.find(name);
    if (found == problem.drivers.end()) continue;
    // The driver's files must not outvote the solution's.
    source.language = language.id;
    source.may_use_scripts = false;
    for (SourceFile& file : source_of(problem, {found->second.folder}).files) {
      const std::string own_name = to_lower(fs::path(file.name).filename().native());
      if (std::ranges::count(language.entry, own_name) > 0) source.entry = file.name;
      source.add(std::move(file));
    }
    return &found->second;
  }
  return nullptr;
}

SolutionSource solution_source(const Problem& problem, const Submission& submission, const Languages& languages) {
  SolutionSource made;
  if (const Bytes size = submission.snapshot->size; size > problem.limits.source) {
    made.language = languages.of_file(submission.location);
    made.refusal = "the source holds " + to_text(size) + ", and the limit is " + to_text(problem.limits.source);
    return made;
  }
  if (!submission.snapshot->fault.empty()) throw InputError(submission.snapshot->fault);
  made.source = {submission.snapshot->files, submission.language, submission.entry, false, submission.encoding};
  if (submission.from_package) fill_in_constants(problem, made.source);
  made.language = language_of(made.source, languages);
  if (made.language == nullptr) {
    throw JudgeError(submission.language.empty() ? "its files are in no one language of the language table"
                                                 : "the language table has no row '" + submission.language + "'");
  }
  made.source.language = made.language->id;
  const auto is_meant = [&](const std::string& name) { return made.language->counts_as(name); };
  if (!problem.languages.empty() && std::ranges::none_of(problem.languages, is_meant)) {
    made.refusal = made.language->name + " is not allowed here; use " + join(problem.languages, " or ");
  } else if (const Driver* driver = add_driver(problem, *made.language, made.source)) {
    if (driver->starts_processes) made.profile = Profile::tool;
  }
  return made;
}

}  // namespace gavel
