#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/base/files.hpp"

namespace gavel {

// By which the table's rows tell a program that it is being judged.
inline constexpr std::string_view kUsualJudgeMacro = "ONLINE_JUDGE";

// A unit-test framework, as a language's row describes it. docs/languages.md explains each field.
struct Framework {
  // XPath expressions for its report. All but the first are of one case. These are for the reports of gavel's adapters.
  struct Report {
    std::string cases = "/case";
    std::string id = "@id";
    std::string name = "@name";
    std::string is_off = "@off";
    std::string passed = "@passed";
    std::string error = "@error";
    std::vector<std::string> failure{"@failure"};
  };

  std::string id;
  std::string sign;
  std::string package;
  std::vector<std::string> needs;
  std::string own_jar;
  std::string ignores;
  std::vector<std::string> adds;
  std::vector<std::string> flags;
  std::vector<std::string> outline_flags;
  std::vector<std::string> link;
  std::vector<std::string> run_flags;
  std::vector<std::string> class_path;
  std::vector<std::string> list;
  std::vector<std::string> run;
  std::vector<std::string> select;
  bool escapes = false;
  Seconds extra_time{};
  Report report;
  std::string text;  // of its row, to be hashed
};

// One row of the language table. docs/languages.md explains each field.
struct Language {
  // Where a program's path stands in what a toolchain says of itself.
  struct Place {
    std::string after;
    std::string append;
  };
  struct Locate {
    std::vector<std::string> arguments;
    Place program;
    std::optional<Place> runtime;
  };
  struct Link {
    std::vector<std::string> first;
    std::vector<std::string> flags;
    std::vector<std::string> after;
    std::string needs;
  };
  // Another way to build or run a program, by which gavel looks into a failure. Several can be used together.
  struct Variant {
    std::vector<std::string> flags;           // after those of `compile`
    std::vector<std::string> optional_flags;  // likewise, if the compiler knows them
    std::optional<std::vector<std::string>> link;
    std::string adds;  // a source file of gavel's own
    std::string needs;
    std::vector<std::string> run;
    std::vector<std::string> environment;
    std::vector<std::string> readable;
  };

  std::string id;
  std::string name;
  std::vector<std::string> extensions;
  std::string shebang;
  std::string dialect_of;
  std::string program;
  Locate locate;
  std::vector<std::string> version{"--version"};
  std::vector<std::string> compile;
  std::vector<std::vector<std::string>> warm_up;
  std::vector<Link> link;
  std::string precompiled_header;
  std::vector<std::string> precompile_flags;
  std::vector<std::vector<std::string>> class_archive;
  std::vector<std::string> compile_server;
  bool starts_warm = false;
  std::vector<std::string> run;
  std::vector<std::string> entry;
  bool entry_is_class = false;
  std::vector<std::string> environment;  // NAME=value
  std::vector<std::string> readable;
  std::vector<std::string> libraries;
  std::vector<std::string> out_of_memory;
  std::vector<std::string> older_standards;  // for -std=, to try in turn on a source that does not compile
  Bytes extra_heap;
  Bytes extra_memory;
  Seconds extra_time{};
  std::string example;
  std::map<std::string, Variant> variants;
  std::vector<Framework> frameworks;
  std::vector<std::string> added_files;  // by the variants that this row has been adapted to

  // Throws a JudgeError if it has none of that name.
  const Framework& framework(const std::string& wanted) const;

  // Whether a problem that names this language means this row.
  bool counts_as(std::string_view other) const { return other == id || (!dialect_of.empty() && other == dialect_of); }

  // Whether `run` hands a source file to an interpreter.
  bool is_script() const { return std::ranges::count(run, "{folder}/{entry}") > 0; }

  // Whether the file has one of its extensions.
  bool names_its_file(const fs::path& file) const {
    return std::ranges::count(extensions, file.extension().native()) > 0;
  }

  // Its entry in a map by language id, or else that of the language whose dialect it is. Null if there is neither.
  template <typename Value>
  const Value* entry_in(const std::map<std::string, Value>& by_id) const {
    const auto found = by_id.find(by_id.contains(id) ? id : dialect_of);
    return found == by_id.end() ? nullptr : &found->second;
  }
};

// All that its variants say, to be hashed.
std::vector<std::string> describe_variants(const Language& language);

// The Kattis format lets a package's build and run scripts count on these three.
inline bool is_promised_to_scripts(const Language& language) {
  return language.id == "python3" || language.id == "cpp" || language.id == "c";
}

class Languages {
 public:
  // Reads the tables in order. A later one changes the keys that it names, and adds rows.
  explicit Languages(const std::vector<fs::path>& tables);
  // gavel's table, the user's, and then `extra` unless that is empty.
  static Languages standard(const fs::path& extra = {});

  const std::vector<Language>& all() const { return rows_; }
  // These return null if there is none.
  const Language* named(std::string_view id) const;
  const Language* of_file(const fs::path& name, std::string_view content = {}) const;

 private:
  const Language* of_shebang(std::string_view line) const;

  std::vector<Language> rows_;
};

}  // namespace gavel
