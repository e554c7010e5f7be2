#include "runner/program/build/frameworks.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

void append_to(std::vector<std::string>& command, const std::vector<std::string>& words) {
  command.insert(command.end(), words.begin(), words.end());
}

// Where the framework is installed. Nothing if the problem brings it, or the language does.
std::vector<std::string> find_installed(const Framework& framework, const Toolchain& toolchain, const Source& source) {
  const auto is_framework = [&](const fs::path& jar) {
    return fnmatch(framework.own_jar.c_str(), jar.filename().c_str(), 0) == 0;
  };
  if (framework.needs.empty() || std::ranges::any_of(jars_of(source), is_framework)) return {};
  const std::vector<std::string> found = matching_paths(framework.needs, toolchain.values());
  if (!found.empty()) return {found.front()};
  throw JudgeError(fmt::format("the suite needs {}, which is missing: install Debian's package {}{}", framework.id,
                               framework.package,
                               framework.own_jar.empty() ? "" : ", or put " + framework.own_jar + " in its lib/"));
}

}  // namespace

std::vector<std::string> jars_of(const Source& source) {
  std::vector<std::string> jars = source.from_driver;
  std::erase_if(jars, [](const std::string& name) { return !name.ends_with(".jar"); });
  return jars;
}

void apply_framework(Language& language, const Toolchain& toolchain, const Source& source) {
  const Framework& framework = language.framework(source.framework);
  std::vector<std::string> class_path = find_installed(framework, toolchain, source);
  append_to(class_path, jars_of(source));
  append_to(class_path, framework.class_path);
  // The libraries come first, so that no class of the solution stands in for one of theirs.
  for (std::vector<std::string>* command : {&language.compile, &language.run}) {
    const auto flag = std::ranges::find(*command, "-cp");
    if (command->end() - flag > 1) flag[1] = join(class_path, ":") + ":" + flag[1];
  }
  append_to(language.compile, framework.flags);
  if (source.is_outline) append_to(language.compile, framework.outline_flags);
  for (Language::Link& way : language.link) append_to(way.flags, framework.link);
  language.run.insert(language.run.begin() + 1, framework.run_flags.begin(), framework.run_flags.end());
  language.extra_time += framework.extra_time;
  language.starts_warm = false;
  language.precompile_flags.clear();
}

}  // namespace gavel
