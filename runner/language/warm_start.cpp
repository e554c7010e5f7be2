#include "runner/language/warm_start.hpp"

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/language/first_lines.hpp"
#include "runner/language/traces_of_a_fork.hpp"

namespace gavel {
namespace {

std::size_t place_of(const Language& language, const char* argument) {
  const auto found = std::ranges::find(language.run, argument);
  return found == language.run.end() ? 0 : static_cast<std::size_t>(found - language.run.begin());
}

bool any_file(const Staged& staged, bool (*has_it)(std::string_view)) {
  return std::ranges::any_of(staged.files, [&](const SourceFile& file) { return has_it(file.content); });
}

// CPython would run a zip as a package, and so never open it as a script. Another file could stand in for a module of
// the library.
WarmStart for_cpython(const Language& language, const Staged& staged) {
  const auto entry = std::ranges::find(staged.files, staged.entry, &SourceFile::name);
  if (entry == staged.files.end() || contains(entry->content, "PK\5\6")) return {};
  std::string all;
  for (const SourceFile& file : staged.files) {
    if (language.names_its_file(file.name) || &file == &*entry) all += file.content + "\n";
  }
  if (python_may_see_its_start(all)) return {};
  return {.script = place_of(language, "{folder}/{entry}"),
          .practice = staged.files.size() == 1 ? replace_all(first_imports(entry->content), " ", "\n") : ""};
}

WarmStart for_jvm(const Language& language, const Staged& staged) {
  const std::size_t folder = place_of(language, "{folder}");
  if (place_of(language, "{entry}") != folder + 1 || any_file(staged, java_may_see_its_start)) return {};
  WarmStart start{warm::Runtime::jvm, folder};
  if (any_file(staged, java_may_see_practice)) return start;
  if (any_file(staged, [](std::string_view code) { return contains(code, "new Scanner"); }))
    start.practice += "Scanner\n";
  if (any_file(staged, [](std::string_view code) { return contains(code, "->") || contains(code, "::"); }))
    start.practice += "lambda\n";
  return start;
}

}  // namespace

WarmStart warm_start(const Language& language, const Staged& staged) {
  if (!language.starts_warm) return {};
  return language.entry_is_class ? for_jvm(language, staged) : for_cpython(language, staged);
}

}  // namespace gavel
