#include "runner/problem/kattis.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/problem/package_files.hpp"
#include "runner/problem/settings.hpp"

namespace gavel {
namespace {

struct Kind {
  bool interactive = false;
  bool multi_pass = false;
};

Kind read_type(Problem& problem, const Yaml& type) {
  Kind kind;
  for (const std::string& word : split_words(join(type.texts(), " "))) {
    if (word == "scoring") {
      problem.scored = true;
    } else if (word == "interactive") {
      kind.interactive = true;
    } else if (word == "multi-pass") {
      kind.multi_pass = true;
    } else if (word == "submit-answer") {
      type.fail("submit-answer problems are not supported");
    } else if (word != "pass-fail") {
      type.fail("unknown type '" + word + "'." +
                suggestion(word, {"pass-fail", "scoring", "interactive", "multi-pass"}));
    }
  }
  return kind;
}

void read_constants(Problem& problem, const Yaml& constants) {
  for (const Yaml& constant : constants.entries()) {
    if (constant.is_map() && !constant["value"]) constant.fail("'value' is missing");
    problem.constants[constant.key()] = problem.constants[constant.key() + ".value"] =
        (constant.is_map() ? constant["value"] : constant).text();
    if (!constant.is_map()) continue;
    for (const Yaml& variant : constant.entries())
      problem.constants[constant.key() + "." + variant.key()] = variant.text();
  }
}

std::string read_title(const Yaml& name) {
  if (!name.is_map()) return name.text();
  return name["en"] || name.entries().empty() ? name["en"].text() : name.entries().front().text();
}

// A folder that is itself one program. Many packages put that in a subfolder, as older versions of the format did.
std::optional<ProgramSpec> program_folder(const fs::path& folder) {
  const std::vector<fs::path> entries = package_entries(folder);
  if (entries.empty()) return std::nullopt;
  return ProgramSpec{entries.size() == 1 && is_folder(entries.front()) ? entries.front() : folder};
}

void find_programs(Problem& problem, Kind kind, const Yaml& type) {
  if (is_folder(problem.folder / "static_validator")) {
    throw InputError((problem.folder / "static_validator").string() + ": static validators are not supported");
  }
  std::optional<ProgramSpec> checker = program_folder(problem.folder / "output_validator");
  if (!checker && (checker = program_folder(problem.folder / "output_validators"))) {
    problem.notes.push_back(checker->path.string() + ": used, though this version names the folder output_validator");
  }
  if (!checker && (kind.interactive || kind.multi_pass)) type.fail("this type needs a program in output_validator/");
  if (kind.interactive) {
    problem.interactor = checker;
  } else if (checker) {
    problem.checkers = {*checker};
  }
  problem.visualizer = program_folder(problem.folder / "output_visualizer");
  problem.validators = programs_in(problem.folder / "input_validators", problem);
  const std::vector<ProgramSpec> accepted = programs_in(problem.folder / "submissions/accepted", problem);
  if (!accepted.empty()) problem.workshop.reference = accepted.front();
}

}  // namespace

void load_kattis(Problem& problem, const Yaml& metadata) {
  warn_of_unknown_keys(
      problem, metadata,
      {"problem_format_version", "type", "name", "uuid", "version", "credits", "source", "license", "rights_owner",
       "embargo_until", "limits", "keywords", "languages", "allow_file_writing", "constants"});
  const Kind kind = read_type(problem, metadata["type"]);
  problem.title = read_title(metadata["name"]);
  read_limits(problem, metadata["limits"]);
  if (kind.multi_pass) {
    problem.passes = static_cast<int>(metadata["limits"]["validation_passes"].integer(2, 1'000'000).value_or(2));
  }
  read_constants(problem, metadata["constants"]);
  problem.may_write_files = metadata["allow_file_writing"].flag(false);
  problem.languages = split_words(join(metadata["languages"].texts(), " "));
  if (problem.languages == Arguments{"all"}) problem.languages.clear();
  if (is_folder(problem.folder / "include")) problem.includes = problem.folder / "include";
  find_programs(problem, kind, metadata["type"]);
  load_kattis_data(problem);
}

}  // namespace gavel
