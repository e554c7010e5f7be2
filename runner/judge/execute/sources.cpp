#include "runner/judge/execute/sources.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/output_names.hpp"
#include "runner/base/text.hpp"
#include "runner/judge/execute/suites/suite_source.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/program/source/outline.hpp"

namespace gavel {
namespace {

void fill_in_constants(const Task& task, Source& source) {
  if (task.build.constants.empty()) return;
  for (SourceFile& file : source.files) {
    if (file.content.find('\0') == file.content.npos)
      file.content = substitute(file.content, task.build.constants, "{{", "}}");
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

// Whether the file may import or run the one of this name.
bool calls_on(const SourceFile& file, const fs::path& name) {
  const auto imports_it = [&](std::string_view line) {
    const bool is_import =
        contains(line, "import") || contains(line, "require") || contains(line, "mod ") || contains(line, "uses");
    return is_import && !find_word(line, name.stem().native()).empty();
  };
  return contains(file.content, name.native()) || std::ranges::any_of(split_lines(file.content), imports_it);
}

// That of the file in which the program starts. Null if it is not known which file that is.
const Language* language_of_main_file(const Source& source, const ProgramSpec& spec, const Languages& languages) {
  const std::string main = source.entry.empty() && !is_folder(spec.path) ? spec.path.filename().string() : source.entry;
  // A name such as main.py says nothing beside files in a language that does not start there.
  const auto is_main_to_all = [&](const std::string& name) {
    return std::ranges::all_of(source.files, [&](const SourceFile& file) {
      const Language* language = languages.of_file(file.name, file.content);
      return language == nullptr ? file.name != name : std::ranges::count(language->entry, name) > 0;
    });
  };
  const auto found = std::ranges::find_if(source.files, [&](const SourceFile& file) {
    return main.empty() ? is_main_to_all(file.name) : file.name == main;
  });
  return found == source.files.end() ? nullptr : languages.of_file(found->name, found->content);
}

SolutionSource handed_outputs(const Task& task, const Snapshot& snapshot) {
  if (!snapshot.fault.empty()) throw InputError(snapshot.fault);
  const OutputNames names(task.name, test_names(task));
  SolutionSource made{.holds_outputs = true};
  for (const SourceFile& file : snapshot.files) {
    const std::optional<std::string> test = names.test_of(file.name);
    if (!test) continue;
    if (made.source.has(*test)) throw InputError(file.name + ": a second output for the test " + *test);
    made.source.add({*test, file.content});
  }
  if (made.source.files.empty()) throw InputError("none of its files is named as the output of a test");
  return made;
}

// The language's own, or else the common one; and the common one if it stands beside the language's own.
std::pair<const Driver*, const Driver*> drivers_for(const Task& task, const Language& language) {
  const Driver* common = task.build.drivers.contains("default") ? &task.build.drivers.at("default") : nullptr;
  const Driver* own = language.entry_in(task.build.drivers);
  if (own == nullptr) return {common, nullptr};
  return {own, common};
}

// A driver's files lie beside the solution's own, so that folder becomes the top. Returns it.
fs::path move_to_top(Source& source) {
  fs::path top = source.own_folder();
  for (SourceFile& file : source.files) file.name = fs::path(file.name).lexically_relative(top);
  // Whether a lone file is where the program starts depends on the driver.
  source.entry =
      source.files.size() == 1 || source.entry.empty() ? fs::path() : fs::path(source.entry).lexically_relative(top);
  return top;
}

// Those of the hand-in's other files that lie beneath `top`, and take no other's place.
void add_spare_files(const Submission& submission, const fs::path& top, const FileTest& is_unwanted, Source& source) {
  std::set<std::string> own;
  for (const SourceFile& file : submission.snapshot->files) own.insert(file.name);
  const std::ptrdiff_t placed = std::ssize(source.files);
  for (SourceFile file : submission.hand_in->files) {
    if (own.contains(file.name) || !is_within(file.name, top) || is_unwanted(file.name, true)) continue;
    file.name = fs::path(file.name).lexically_relative(top);
    const auto is_in_the_way = [&](const SourceFile& other) {
      return is_within(file.name, other.name) || is_within(other.name, file.name);
    };
    if (!source.from_driver.empty() && std::any_of(source.files.begin(), source.files.begin() + placed, is_in_the_way))
      continue;
    source.spare.push_back(file.name);
    source.files.push_back(std::move(file));
  }
}

}  // namespace

Source source_of(const Task& task, const ProgramSpec& spec) {
  Source source{.files = read_source_files(spec.path), .language = spec.language, .entry = spec.entry};
  source.may_use_scripts = is_folder(spec.path);
  source.judge_macro = task.build.judge_macro;
  for (const fs::path& extra : spec.extra_files) {
    if (!source.has(extra.filename().native())) source.add({extra.filename(), read_file(extra, kLargestProgram)});
  }
  fill_in_constants(task, source);
  return source;
}

Source runnable_source(const Task& task, const ProgramSpec& spec, const Languages& languages) {
  Source source = source_of(task, spec);
  if (spec.convention == Convention::dmoj) {
    source.entry = "gavel_dmoj_check.py";
    source.add({source.entry, read_file(data_folder() / "execute/dmoj_check.py", mib(1))});
  }
  source.may_hold_leftovers = true;
  if (source.language.empty() && source.files.size() > 1) {
    if (const Language* language = language_of_main_file(source, spec, languages)) source.language = language->id;
  }
  if (source.files.size() != 1 || source.uses_scripts() || language_of(source, languages) != nullptr) return source;
  SourceFile& file = source.files.front();
  if (file.content.starts_with("#!") || file.content.starts_with("\177ELF") || file.name.ends_with(".sh")) {
    file.name = "run";
    source.may_use_scripts = true;
  }
  return source;
}

bool is_runnable(const Task& task, const ProgramSpec& spec, const Languages& languages) {
  if (!spec.binary.empty()) return true;
  const Source source = runnable_source(task, spec, languages);
  return source.uses_scripts() || language_of(source, languages) != nullptr;
}

std::vector<const Language*> languages_needed(const Task& task, const ProgramSpec& spec, const Languages& languages) {
  if (!spec.binary.empty()) return {};
  const Source source = runnable_source(task, spec, languages);
  std::vector<const Language*> needed;
  for (const Language& language : languages.all()) {
    if (source.uses_scripts() ? scripts_seem_to_use(source, language, languages)
                              : language_of(source, languages) == &language) {
      needed.push_back(&language);
    }
  }
  return needed;
}

std::optional<Harness> harness_for(const Task& task, const Language& language) {
  const Driver* driver = drivers_for(task, language).first;
  if (driver == nullptr || !driver->solution_name.empty()) return std::nullopt;
  Harness harness = read_harness(source_of(task, {driver->folder}).files, language, task.is<Suite>());
  return harness.start.empty() ? std::nullopt : std::optional(std::move(harness));
}

const Driver* add_driver(const Task& task, const Language& language, Source& source, bool fits) {
  const auto [driver, common] = drivers_for(task, language);
  if (driver == nullptr) return nullptr;

  const auto is_code = [&](const SourceFile& file) { return language.names_its_file(file.name); };
  std::vector<SourceFile> files =
      common == nullptr ? std::vector<SourceFile>() : source_of(task, {common->folder}).files;
  // Beside a language's own driver, the common one gives only data.
  std::erase_if(files, is_code);
  std::ranges::move(source_of(task, {driver->folder}).files, std::back_inserter(files));

  const Suite* suite = task.as<Suite>();
  if (suite != nullptr) fit_to_suite(source, files, *suite, language);
  const bool is_fitted =
      suite != nullptr || (fits && driver->solution_name.empty() && fit_to_harness(source, files, language));
  if (!language.entry_is_class) {
    if (!driver->solution_name.empty() && source.files.size() == 1 && source.files[0].name != driver->solution_name) {
      source.notes.push_back(source.files[0].name + " is built under the name " + driver->solution_name);
      source.files[0].name = driver->solution_name;
    }
    if (!driver->entry.empty()) source.entry = driver->entry;
  }
  // Java's main class may be the driver's.
  if (language.entry_is_class && source.has(source.entry)) source.entry.clear();
  // A library is no reason to start anywhere but in the solution.
  if (source.entry.empty() && source.files.size() == 1 && !language.entry_is_class) {
    const std::string own = source.files.front().name;
    if (std::ranges::none_of(files, [&](const SourceFile& file) { return is_code(file) && calls_on(file, own); }))
      source.entry = own;
  }
  // The driver's files must not outvote the solution's.
  source.language = language.id;
  source.may_use_scripts = false;
  for (SourceFile& file : files) {
    const std::string own_name = to_lower(fs::path(file.name).filename().native());
    if (!is_fitted && std::ranges::count(language.entry, own_name) > 0) source.entry = file.name;
    source.from_driver.push_back(file.name);
    const auto namesake = std::ranges::find(source.files, file.name, &SourceFile::name);
    if (namesake != source.files.end() && namesake->content != file.content)
      source.notes.push_back("the problem's own " + file.name + " takes the place of the one that was handed in");
    (namesake == source.files.end() ? source.files.emplace_back() : *namesake) = std::move(file);
  }
  return driver;
}

SolutionSource solution_source(const Task& task, const Submission& submission, const Languages& languages) {
  if (runner_of(task).takes_outputs) return handed_outputs(task, *submission.snapshot);
  SolutionSource made;
  if (const Bytes size = submission.snapshot->size; size > task.limits.source) {
    made.language = languages.of_file(submission.location);
    made.refusal = "the source holds " + to_text(size) + ", and the limit is " + to_text(task.limits.source);
    return made;
  }
  for (const auto& files : {submission.snapshot, submission.hand_in}) {
    if (!files->fault.empty()) throw InputError(files->fault);
  }
  made.source = {submission.snapshot->files, submission.language, submission.entry, false, submission.encoding};
  if (submission.from_package) fill_in_constants(task, made.source);
  made.language = language_of(made.source, languages);
  if (made.language == nullptr) {
    throw JudgeError(submission.language.empty() ? "its files are in no one language of the language table"
                                                 : "the language table has no row '" + submission.language + "'");
  }
  made.source.language = made.language->id;
  made.source.standard = task.build.standard;
  made.source.judge_macro = task.build.judge_macro;
  made.source.is_hand_in = !submission.from_package;
  if (is_c_family(made.language) && !submission.from_package && !task.is<Suite>()) {
    made.source.problem = task.name;
    made.source.command = task.build.command;
  }
  const FileTest is_unwanted = meddles_with_suite(task, *made.language);
  std::erase_if(made.source.files, [&](const SourceFile& file) { return is_unwanted(file.name, false); });
  for (const SourceFile& file : made.source.files) made.real_names.push_back(file.name);
  const bool has_driver = made.source.is_hand_in && drivers_for(task, *made.language).first != nullptr;
  const fs::path top = has_driver ? move_to_top(made.source) : fs::path();
  const auto is_meant = [&](const std::string& name) { return made.language->counts_as(name); };
  if (!task.build.languages.empty() && std::ranges::none_of(task.build.languages, is_meant)) {
    made.refusal = made.language->name + " is not allowed here; use " + join(task.build.languages, " or ");
  } else if (const Driver* driver = add_driver(task, *made.language, made.source, !submission.from_package)) {
    if (driver->starts_processes) made.profile = Profile::tool;
    for (std::size_t index = 0; index < made.real_names.size(); ++index) {
      if (std::ranges::count(made.source.from_driver, made.source.files[index].name) > 0)
        made.real_names[index].clear();
    }
  }
  add_spare_files(submission, top, is_unwanted, made.source);
  if (top.empty()) made.source.working_folder = submission.working_folder;
  return made;
}

}  // namespace gavel
