#include "runner/program/languages/language.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/text.hpp"
#include "runner/base/yaml.hpp"
#include "runner/program/languages/toolchain.hpp"

namespace gavel {
namespace {

void read(const Yaml& value, std::string& field) { field = value.text(field); }
void read(const Yaml& value, bool& field) { field = value.flag(field); }

void read(const Yaml& value, std::vector<std::string>& field) {
  if (value) field = value.texts();
}

void read(const Yaml& value, Bytes& field) {
  if (value) field = mib(*value.integer(0, 1 << 20));
}

void read_command(const Yaml& value, std::vector<std::string>& field) {
  if (value.is_scalar()) value.fail("expected a list of arguments, such as [\"{program}\", -O2]: no shell splits it");
  read(value, field);
}

void read_commands(const Yaml& commands, std::vector<std::vector<std::string>>& field) {
  if (commands) field.clear();
  for (const Yaml& command : commands.items()) {
    read_command(command, field.emplace_back());
    if (field.back().empty()) command.fail("expected a command");
  }
}

void read_environment(const Yaml& variables, std::vector<std::string>& field) {
  for (const Yaml& variable : variables.entries()) {
    std::erase_if(field, [&](const std::string& old) { return old.starts_with(variable.key() + "="); });
    field.push_back(variable.key() + "=" + variable.text());
  }
}

void read_variant(const Yaml& keys, Language::Variant& variant) {
  keys.refuse_unknown_keys({"flags", "optional_flags", "link", "adds", "needs", "run", "environment", "readable"});
  read_command(keys["flags"], variant.flags);
  read_command(keys["optional_flags"], variant.optional_flags);
  if (keys["link"]) read_command(keys["link"], variant.link.emplace());
  read(keys["adds"], variant.adds);
  read(keys["needs"], variant.needs);
  read_command(keys["run"], variant.run);
  read_environment(keys["environment"], variant.environment);
  read(keys["readable"], variant.readable);
}

void read_report_form(const Yaml& keys, Framework::Report& report) {
  keys.refuse_unknown_keys({"cases", "id", "name", "is_off", "passed", "error", "failure"});
  read(keys["cases"], report.cases);
  read(keys["id"], report.id);
  read(keys["name"], report.name);
  read(keys["is_off"], report.is_off);
  read(keys["passed"], report.passed);
  read(keys["error"], report.error);
  read(keys["failure"], report.failure);
}

void read_framework(const Yaml& keys, std::vector<Framework>& frameworks) {
  keys.refuse_unknown_keys({"sign", "package", "needs", "own_jar", "ignores", "adds", "flags", "outline_flags", "link",
                            "run_flags", "class_path", "list", "run", "select", "escapes", "extra_time_s", "report"});
  const auto known = std::ranges::find(frameworks, keys.key(), &Framework::id);
  Framework& framework = known != frameworks.end() ? *known : frameworks.emplace_back(Framework{keys.key()});
  read(keys["sign"], framework.sign);
  read(keys["package"], framework.package);
  read(keys["needs"], framework.needs);
  read(keys["own_jar"], framework.own_jar);
  read(keys["ignores"], framework.ignores);
  read(keys["adds"], framework.adds);
  read_command(keys["flags"], framework.flags);
  read_command(keys["outline_flags"], framework.outline_flags);
  read_command(keys["link"], framework.link);
  read_command(keys["run_flags"], framework.run_flags);
  read(keys["class_path"], framework.class_path);
  read_command(keys["list"], framework.list);
  read_command(keys["run"], framework.run);
  read_command(keys["select"], framework.select);
  read(keys["escapes"], framework.escapes);
  framework.extra_time = Seconds(keys["extra_time_s"].number(0, 3600).value_or(framework.extra_time.count()));
  read_report_form(keys["report"], framework.report);
  framework.text += keys.source_text();
}

void read_build_keys(const Yaml& row, Language& language) {
  read_command(row["compile"], language.compile);
  if (const Yaml& locate = row["locate"]) {
    locate.refuse_unknown_keys({"arguments", "after", "append", "runtime"});
    language.locate = {locate["arguments"].texts(), {locate["after"].text(), locate["append"].text()}};
    if (const Yaml& runtime = locate["runtime"]) {
      runtime.refuse_unknown_keys({"after", "append"});
      language.locate.runtime = {runtime["after"].text(), runtime["append"].text()};
    }
  }
  read_commands(row["warm_up"], language.warm_up);
  read_commands(row["class_archive"], language.class_archive);
  read_command(row["compile_server"], language.compile_server);
  if (row["link"]) language.link.clear();
  for (const Yaml& link : row["link"].items()) {
    link.refuse_unknown_keys({"first", "flags", "after", "needs"});
    language.link.push_back(
        {link["first"].texts(), link["flags"].texts(), link["after"].texts(), link["needs"].text()});
  }
  if (const Yaml& precompile = row["precompile"]) {
    precompile.refuse_unknown_keys({"header", "flags"});
    language.precompiled_header = precompile["header"].text();
    language.precompile_flags = precompile["flags"].texts();
  }
}

void read_row(const Yaml& row, Language& language) {
  // The last three mean nothing, and stored tables may have them.
  row.refuse_unknown_keys({"name",           "extensions",
                           "shebang",        "program",
                           "locate",         "version",
                           "compile",        "link",
                           "precompile",     "run",
                           "entry",          "entry_is_class",
                           "environment",    "readable",
                           "out_of_memory",  "older_standards",
                           "extra_heap_mib", "extra_memory_mib",
                           "extra_time_s",   "example",
                           "dialect_of",     "warm_up",
                           "libraries",      "variants",
                           "class_archive",  "starts_warm",
                           "compile_server", "frameworks",
                           "replaceable",    "javac_practice",
                           "any_bytes"});
  read(row["dialect_of"], language.dialect_of);
  read(row["libraries"], language.libraries);
  read(row["name"], language.name);
  read(row["extensions"], language.extensions);
  read(row["shebang"], language.shebang);
  read(row["program"], language.program);
  read(row["version"], language.version);
  read_build_keys(row, language);
  read_command(row["run"], language.run);
  read(row["entry"], language.entry);
  read(row["entry_is_class"], language.entry_is_class);
  read(row["starts_warm"], language.starts_warm);
  read(row["readable"], language.readable);
  read(row["out_of_memory"], language.out_of_memory);
  read(row["older_standards"], language.older_standards);
  read(row["extra_heap_mib"], language.extra_heap);
  read(row["extra_memory_mib"], language.extra_memory);
  read(row["example"], language.example);
  language.extra_time = Seconds(row["extra_time_s"].number(0, 3600).value_or(language.extra_time.count()));
  read_environment(row["environment"], language.environment);
  for (const Yaml& variant : row["variants"].entries()) read_variant(variant, language.variants[variant.key()]);
  for (const Yaml& framework : row["frameworks"].entries()) read_framework(framework, language.frameworks);

  if (language.extensions.empty() || language.program.empty() || language.run.empty()) {
    row.fail("a language needs 'extensions', 'program' and 'run'");
  }
  for (const std::string& extension : language.extensions) {
    if (!extension.starts_with('.') || contains(extension, "/")) row["extensions"].fail("expected the form '.rb'");
  }
}

}  // namespace

const Framework& Language::framework(const std::string& wanted) const {
  const auto found = std::ranges::find(frameworks, wanted, &Framework::id);
  if (found == frameworks.end()) throw JudgeError("the language table has no framework '" + wanted + "' for " + name);
  return *found;
}

std::vector<std::string> describe_variants(const Language& language) {
  std::vector<std::string> words;
  for (const auto& [name, variant] : language.variants) {
    words.insert(words.end(), {name, variant.adds, variant.needs, join(variant.link.value_or(variant.flags), " ")});
    for (const auto* list :
         {&variant.flags, &variant.optional_flags, &variant.run, &variant.environment, &variant.readable})
      words.push_back(join(*list, " "));
  }
  return words;
}

Languages::Languages(const std::vector<fs::path>& tables) {
  for (const fs::path& file : tables) {
    const Yaml table = Yaml::load(file);
    for (const Yaml& row : table.entries()) {
      auto known = std::ranges::find(rows_, row.key(), &Language::id);
      Language& language =
          known != rows_.end() ? *known : rows_.emplace_back(Language{.id = row.key(), .name = row.key()});
      read_row(row, language);
      // The server is known to match only the compiler of gavel's own row.
      if (&file != &tables.front()) language.compile_server.clear();
    }
  }
}

Languages Languages::standard(const fs::path& extra) {
  std::vector<fs::path> tables{data_folder() / "languages.yaml"};
  if (is_file(config_folder() / "languages.yaml")) tables.push_back(config_folder() / "languages.yaml");
  if (!extra.empty()) {
    open_file(extra);  // a table that was asked for must exist
    tables.push_back(extra);
  }
  return Languages(tables);
}

const Language* Languages::named(std::string_view id) const {
  const auto found = std::ranges::find(rows_, id, &Language::id);
  return found == rows_.end() ? nullptr : &*found;
}

const Language* Languages::of_file(const fs::path& name, std::string_view content) const {
  const Language* found = nullptr;
  // ".C" is C++ and ".c" is C, but ".CPP" is just ".cpp". Of two rows with one extension, the later wins.
  for (const std::string& extension : {to_lower(name.extension().native()), name.extension().string()}) {
    for (const Language& row : rows_) {
      if (std::ranges::find(row.extensions, extension) != row.extensions.end()) found = &row;
    }
  }
  if (found == nullptr || !content.starts_with("#!")) return found;
  const Language* named_there = of_shebang(content.substr(0, content.find('\n')));
  return named_there != nullptr ? named_there : found;
}

const Language* Languages::of_shebang(std::string_view line) const {
  const Language* dialect = nullptr;
  for (const Language& row : rows_) {
    if (row.shebang.empty() || !contains(line, row.shebang)) continue;
    if (row.dialect_of.empty()) return &row;
    // Where it is not installed, the language that it is a dialect of can run the program.
    if (!find_on_path(row.program).empty()) dialect = &row;
  }
  return dialect;
}

}  // namespace gavel
