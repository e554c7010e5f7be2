#include "runner/formats/kattis/kattis.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/formats/common/drivers.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/common/settings.hpp"
#include "runner/formats/common/testlib_header.hpp"
#include "runner/formats/plan.hpp"

namespace gavel {
namespace {

struct Kind {
  bool interactive = false;
  bool multi_pass = false;
  int passes = 1;
  bool submit_answer = false;
  bool custom = true;  // whether a program in the output validator's folder is to be used
  CheckerScore score = CheckerScore::ignored;
};

Kind read_type(Task& task, const Yaml& type) {
  Kind kind;
  for (const std::string& word : split_words(join(type.texts(), " "))) {
    if (word == "scoring") {
      task.scoring.is_scored = true;
    } else if (word == "interactive") {
      kind.interactive = true;
    } else if (word == "multi-pass") {
      kind.multi_pass = true;
    } else if (word == "submit-answer") {
      kind.submit_answer = true;
    } else if (word != "pass-fail") {
      type.fail("unknown type '" + word + "'." +
                suggestion(word, {"pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"}));
    }
  }
  return kind;
}

// In YAML, 100_000 is a number.
std::string constant_text(const Yaml& value) {
  const std::string text = value.text();
  const std::string plain = replace_all(text, "_", "");
  return !text.starts_with('_') && parse_number(plain) ? plain : text;
}

// The format names a language anew for each library that comes with it.
void read_languages(Problem& problem, const Yaml& list) {
  static const std::map<std::string, std::string> kWithLibrary{
      {"python3numpy", "python3"}, {"cppgmp", "cpp"}, {"cgmp", "c"}, {"javaalgs4", "java"}};
  for (const std::string& name : split_words(join(list.texts(), " "))) {
    problem.task.build.languages.push_back(kWithLibrary.contains(name) ? kWithLibrary.at(name) : name);
    if (problem.task.build.languages.back() == name) continue;
    problem.info.notes.push_back(list.where() + ": " + name + " is taken for " + problem.task.build.languages.back() +
                                 ", and its library is there only if this machine has it");
  }
  if (problem.task.build.languages == Arguments{"all"}) problem.task.build.languages.clear();
}

void read_constants(Task& task, const Yaml& constants) {
  for (const Yaml& constant : constants.entries()) {
    if (constant.is_map() && !constant["value"]) constant.fail("'value' is missing");
    task.build.constants[constant.key()] = task.build.constants[constant.key() + ".value"] =
        constant_text(constant.is_map() ? constant["value"] : constant);
    if (!constant.is_map()) continue;
    for (const Yaml& variant : constant.entries())
      task.build.constants[constant.key() + "." + variant.key()] = constant_text(variant);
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

// The legacy format's "validation: custom interactive score".
void read_validation(const Yaml& validation, Kind& kind) {
  kind.custom = kind.interactive || kind.multi_pass;
  for (const std::string& word : split_words(join(validation.texts(), " "))) {
    if (word == "default") continue;
    kind.custom = true;
    if (word == "interactive") {
      kind.interactive = true;
    } else if (word == "multi-pass") {
      kind.multi_pass = true;
    } else if (word == "score") {
      kind.score = CheckerScore::required;
    } else if (word != "custom") {
      validation.fail("unknown word '" + word + "'." + suggestion(word, {"default", "custom", "interactive", "score"}));
    }
  }
}

// In the legacy format each entry is a checker. Tools have long taken files that only make sense together for one.
std::vector<ProgramSpec> legacy_checkers(Problem& problem, const fs::path& folder) {
  const auto is_part = [](const fs::path& entry) {
    return is_file(entry) && (entry.extension() == ".h" || entry.extension() == ".hpp" || entry.filename() == "build" ||
                              entry.filename() == "run");
  };
  if (std::ranges::any_of(package_entries(folder), is_part)) return {{folder}};
  return programs_in(folder, problem);
}

void find_checkers(Problem& problem, Kind kind, const Yaml& declaration) {
  const bool legacy = problem.info.version == "legacy";
  const std::string usual = legacy ? "output_validators" : "output_validator";
  const fs::path folder = first_folder(problem.info.folder, {usual, "output_validator", "output_validators"});
  if (folder.filename() == "output_validators") {
    problem.task.checking.checkers = legacy_checkers(problem, folder);
  } else if (const auto checker = program_folder(folder)) {
    problem.task.checking.checkers = {*checker};
  }
  if (problem.task.checking.checkers.empty()) {
    if (kind.interactive || kind.multi_pass || (legacy && kind.custom)) {
      declaration.fail("this needs a program in " + usual + "/, and there is none");
    }
  } else if (!kind.custom) {
    problem.info.notes.push_back(folder.string() + ": not used, as problem.yaml does not say 'validation: custom'");
    problem.task.checking.checkers.clear();
  } else if (kind.interactive) {
    if (problem.task.checking.checkers.size() > 1) declaration.fail("several interactors are not supported");
    problem.task.type = Interactive{std::exchange(problem.task.checking.checkers, {}).front(), kind.passes};
  }
}

void find_other_programs(Problem& problem) {
  if (is_folder(problem.info.folder / "static_validator")) {
    throw InputError((problem.info.folder / "static_validator").string() + ": static validators are not supported");
  }
  problem.task.visualizer = program_folder(problem.info.folder / "output_visualizer");
  for (const char* name : {"input_validators", "input_format_validators"}) {
    std::ranges::move(programs_in(problem.info.folder / name, problem),
                      std::back_inserter(problem.authoring.validators));
  }
  // C++ is the language most likely to be installed, and to be fast.
  const std::vector<ProgramSpec> accepted = programs_in(problem.info.folder / "submissions/accepted", problem);
  const auto in_cpp = std::ranges::find_if(accepted, [](const ProgramSpec& program) {
    return program.path.extension() == ".cpp" || program.path.extension() == ".cc";
  });
  if (!accepted.empty() && !problem.task.is<OutputOnly>())
    problem.authoring.reference = in_cpp == accepted.end() ? accepted.front() : *in_cpp;
}

// DOMjudge keeps the time limit outside problem.yaml.
void read_domjudge_files(Problem& problem) {
  const auto set_limit = [&](const std::string& where, std::string_view text) {
    const std::optional<double> seconds = parse_number(text);
    if (!seconds || *seconds < 0.001 || *seconds > 86400) {
      throw InputError(where + ": expected a time limit in seconds, found '" + excerpt(text, 40) + "'");
    }
    if (!problem.task.limits.time) problem.task.limits.time = Seconds(*seconds);
  };
  const auto text_of = [](const fs::path& file) { return is_file(file) ? decode_marked(read_file(file, mib(1))) : ""; };
  const fs::path own_file = problem.info.folder / ".timelimit";
  if (is_file(own_file)) set_limit(own_file.string() + ":1", trim(text_of(own_file)));

  const fs::path file = problem.info.folder / "domjudge-problem.ini";
  const std::string text = text_of(file);
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    const std::string where = file.string() + ":" + std::to_string(++number);
    const std::size_t equals = line.find('=');
    if (equals == line.npos) continue;
    const std::string key(trim(line.substr(0, equals)));
    const std::string value = replace_all(replace_all(trim(line.substr(equals + 1)), "'", ""), "\"", "");
    if (key == "timelimit") set_limit(where, value);
    if (key == "name" && problem.info.title.empty()) problem.info.title = value;
    if ((key == "special_run" || key == "special_compare") && !value.empty() && uses_default_comparison(problem.task)) {
      throw InputError(where + ": " + key + ", a program that is kept on a DOMjudge server, is not supported");
    }
  }
}

// Drafts of 2023-07 began with the legacy testdata.yaml, and changed its keys before they renamed it.
void load_draft_data(Problem& problem, const Yaml& metadata) {
  bool older_name = false;
  for (const fs::path& file :
       is_folder(problem.authoring.data) ? list_files(problem.authoring.data) : std::vector<fs::path>{}) {
    if (file.filename() != "testdata.yaml") continue;
    older_name = true;
    const Yaml settings = Yaml::load(file);
    for (const char* key : {"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"}) {
      if (settings[key]) return load_legacy_data(problem, metadata, CheckerScore::optional);
    }
  }
  load_kattis_data(problem, older_name ? "testdata.yaml" : "test_group.yaml");
}

void note_missing_secret_tests(Problem& problem) {
  const auto is_secret = [](const TestCase& test) { return test.name.starts_with("secret/"); };
  if (problem.task.tests.empty() || std::ranges::any_of(problem.task.tests, is_secret)) return;
  problem.info.notes.push_back((problem.info.folder / "data/secret").string() +
                               ": has no tests, so only the samples are judged");
  // Samples earn no points, and a 0 would read as a failure.
  if (problem.task.scoring.is_scored) ignore_scores(problem.task);
}

// An interactive one gets its type with its interactor.
void set_task_type(Problem& problem, Kind& kind, const Yaml& metadata) {
  if (kind.multi_pass) {
    kind.passes = static_cast<int>(metadata["limits"]["validation_passes"].integer(2, 1'000'000).value_or(2));
    problem.task.type = MultiPass{kind.passes};
  }
  if (!kind.submit_answer) return;
  if (kind.interactive || kind.multi_pass)
    metadata["type"].fail("submit-answer does not go with interactive or multi-pass");
  problem.task.type = OutputOnly();
  // No submission runs, so there is no time limit to derive.
  problem.task.limits.time = problem.task.limits.time.value_or(Seconds(1));
  problem.authoring.margins = {.accepted = 1, .too_slow = 1};
}

void check_keys(Problem& problem, const Yaml& metadata) {
  const bool legacy = problem.info.version == "legacy";
  std::vector<std::string> known =
      split_words("problem_format_version type name uuid source license rights_owner limits keywords languages " +
                  std::string(legacy ? "author source_url validation validator_flags grading scoring"
                                     : "version credits embargo_until allow_file_writing constants"));
  // To ignore one of these would change verdicts.
  for (const char* key : {"validator", "validator_flags", "libraries"}) {
    if (metadata[key] && std::ranges::count(known, key) == 0) {
      metadata[key].fail("this key of an older version of the format is not supported here");
    }
  }
  warn_of_unknown_keys(problem, metadata, known);
}

}  // namespace

bool is_kattis_package(const fs::path& folder) {
  // problem.yaml was once optional. Hydro has a file of that name too, beside a folder testdata/.
  return is_folder(folder / "data/secret") || (is_file(folder / "problem.yaml") && !is_folder(folder / "testdata"));
}

void load_kattis(Problem& problem) {
  const Yaml metadata = Yaml::load(problem.info.folder / "problem.yaml");
  const std::string version = metadata["problem_format_version"].text("legacy");
  const bool legacy = version == "legacy" || version == "legacy-icpc";
  const bool draft = version.starts_with("2023-07") || version == "2025-09-draft";
  if (!legacy && !draft && version != "2025-09") {
    metadata["problem_format_version"].fail("'" + version +
                                            "' is not supported; legacy, 2023-07-draft and 2025-09 are");
  }
  problem.info.version = legacy ? "legacy" : draft ? "draft" : version;
  if (legacy) problem.authoring.margins = {.accepted = 5, .too_slow = 2};
  problem.authoring.standards.margins_are_rules = !legacy;
  check_keys(problem, metadata);
  Kind kind = read_type(problem.task, metadata["type"]);
  if (legacy || metadata["validation"]) read_validation(metadata["validation"], kind);
  problem.info.title = read_title(metadata["name"]);
  if (metadata["name"].is_map()) {
    for (const Yaml& name : metadata["name"].entries()) problem.info.other_titles.push_back(name.text());
  }
  read_limits(problem, metadata["limits"]);
  set_task_type(problem, kind, metadata);
  read_constants(problem.task, metadata["constants"]);
  problem.task.io.may_write_files = metadata["allow_file_writing"].flag(false);
  read_languages(problem, metadata["languages"]);
  problem.task.checking.sees_solution = !legacy;
  problem.task.checking.forgives_byte_order_mark = false;
  find_drivers(problem.task, problem.info.folder / "include");
  find_checkers(problem, kind, metadata["validation"] ? metadata["validation"] : metadata["type"]);
  find_other_programs(problem);
  for_each_program(problem, [&](Role role, ProgramSpec& program) {
    const bool has_two_ways = role == Role::checker || role == Role::validator;
    if (has_two_ways && exits_as_testlib(problem, program)) program.convention = Convention::either;
  });
  read_domjudge_files(problem);
  if (problem.authoring.data.empty()) read_plan(problem, true);
  if (legacy) {
    load_legacy_data(problem, metadata, kind.score);
  } else if (draft) {
    load_draft_data(problem, metadata);
  } else {
    load_kattis_data(problem, "test_group.yaml");
  }
  note_missing_secret_tests(problem);
}

}  // namespace gavel
