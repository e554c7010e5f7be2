#include "runner/judge/execute/suites/suite_source.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/program/source/harness.hpp"
#include "runner/program/source/outline.hpp"
#include "runner/program/source/python_names.hpp"

namespace gavel {
namespace {

std::set<std::string> top_level_names(const SourceFile& file, const Language& language) {
  const Code code = read_code(decode_source(file.content, ""), &language);
  std::set<std::string> names = is_python(&language) ? python_definitions(code) : std::set<std::string>();
  for (Definition& definition : definitions(is_python(&language) ? Code() : code))
    names.insert(std::move(definition.name));
  names.erase("main");
  return names;
}

// Whether a student's file has the given one's name, or is that under another name. Two files that the suite both
// `uses` may well define the same, unless they are classes.
bool is_version_of(const SourceFile& own, const SourceFile& given, const std::set<std::string>& uses,
                   const Language& language) {
  if (included_name(own.name) == included_name(given.name)) return true;
  if (is_header_name(own.name) != is_header_name(given.name)) return false;
  if (!language.entry_is_class && uses.contains(fs::path(own.name).stem())) return false;
  const std::set<std::string> names = top_level_names(own, language);
  return std::ranges::any_of(top_level_names(given, language), [&](const auto& name) { return names.contains(name); });
}

void add_given_code(const Source& solution, std::vector<SourceFile>& theirs, const Suite& suite,
                    const Language& language) {
  std::set<std::string> uses;
  for (const SourceFile& file : theirs) uses.merge(words_of(file.content));
  for (SourceFile& given : read_source_files(suite.given)) {
    const auto own = std::ranges::find_if(
        solution.files, [&](const SourceFile& file) { return is_version_of(file, given, uses, language); });
    if (own == solution.files.end()) {
      theirs.push_back(std::move(given));
    } else if (std::ranges::count(suite.unclaimed, given.name) > 0 &&
               split_words(decode_source(own->content, solution.encoding)) != split_words(given.content)) {
      throw JudgeError("nothing tells whether the problem's " + given.name + " or the student's " + own->name +
                       " counts; move the problem's to starter/ if students write it, and else to include/");
    }
  }
}

}  // namespace

FileTest meddles_with_suite(const Task& task, const Language& language) {
  const Driver* driver = language.entry_in(task.build.drivers);
  if (!task.is<Suite>() || driver == nullptr || task.as<Suite>()->framework.empty())
    return [](const fs::path&, bool) { return false; };
  // A namesake at the top would be found before one of these. Python's test folders come first by themselves.
  std::set<fs::path> nested;
  for (const fs::path& file : list_files(driver->folder)) {
    const fs::path name = file.lexically_relative(driver->folder);
    const bool is_hidden_by_namesake = is_python(&language) ? *name.begin() == "include" : name.has_parent_path();
    if (is_hidden_by_namesake) nested.insert(name.filename());
  }
  const auto ignored = std::make_shared<const RE2>(language.framework(task.as<Suite>()->framework).ignores);
  return [nested, ignored](const fs::path& name, bool is_spare) {
    return nested.contains(name.filename()) || RE2::FullMatch(name.filename().native(), *ignored) ||
           (is_spare && subject_of_test(name));
  };
}

void fit_to_suite(Source& solution, std::vector<SourceFile>& theirs, const Suite& suite, const Language& language) {
  if (suite.framework.empty()) return;
  solution.framework = suite.framework;
  if (!suite.given.empty()) add_given_code(solution, theirs, suite, language);
  fit_to_harness(solution, theirs, language);
  const std::vector<std::string>& adapter = language.framework(suite.framework).adds;
  for (const std::string& name : adapter)
    theirs.push_back({name, read_file(data_folder() / "language" / name, mib(1))});
  solution.entry = adapter.empty() ? "" : language.entry_is_class ? fs::path(adapter[0]).stem().string() : adapter[0];
}

}  // namespace gavel
