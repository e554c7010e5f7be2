// What a Kattis package claims of its example submissions, validators and checker.

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/kattis/kattis.hpp"

namespace gavel {
namespace {

const Arguments kOneVerdict{"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"};

std::optional<Promise> usual_promise(const std::string& folder) {
  const std::string source = "the folder " + folder;
  if (folder == "accepted") return promise_of_verdicts(source, "AC", "");
  if (folder == "rejected") return promise_of_verdicts(source, "", "WA TLE RTE");
  if (folder == "wrong_answer") return promise_of_verdicts(source, "AC WA", "WA");
  if (folder == "time_limit_exceeded") return promise_of_verdicts(source, "AC TLE", "TLE");
  if (folder == "run_time_error") return promise_of_verdicts(source, "AC RTE", "RTE");
  if (folder == "brute_force") return promise_of_verdicts(source, "AC RTE TLE", "RTE TLE");
  if (folder == "partially_accepted") return Promise{.source = source, .not_full_score = true};
  return std::nullopt;
}

// As problemtools reads them, the legacy folders name the final verdict and say nothing of the tests after it.
std::optional<Promise> legacy_promise(const std::string& folder) {
  static const std::map<std::string, std::string> kVerdicts{{"accepted", "AC"},
                                                            {"wrong_answer", "WA"},
                                                            {"time_limit_exceeded", "TLE"},
                                                            {"run_time_error", "RTE"},
                                                            {"output_limit", "OLE"}};
  if (folder == "partially_accepted")
    return Promise{.source = "the folder " + folder, .overall = "AC", .not_full_score = true};
  if (!kVerdicts.contains(folder)) return usual_promise(folder);
  const std::string& verdict = kVerdicts.at(folder);
  return Promise{
      .source = "the folder " + folder, .overall = verdict, .fast = verdict == "AC", .slow = verdict == "TLE"};
}

// A comment such as "@EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT", which DOMjudge and BAPCtools read.
std::optional<Promise> tagged_promise(const fs::path& program) {
  constexpr std::string_view kTag = "@expected_results@:";
  static const std::map<std::string, std::string> kVerdicts{
      {"correct", "AC"},       {"accepted", "AC"},        {"wrong_answer", "WA"},
      {"no_output", "WA"},     {"timelimit", "TLE"},      {"time_limit_exceeded", "TLE"},
      {"run_error", "RTE"},    {"run_time_error", "RTE"}, {"runtime_error", "RTE"},
      {"memory_limit", "MLE"}, {"output_limit", "OLE"},   {"compiler_error", "CE"}};
  for (const fs::path& file : is_folder(program) ? list_files(program) : std::vector{program}) {
    const std::string text = to_lower(read_start(open_file(file).get(), mib(1)));
    const std::size_t tag = text.find(kTag);
    if (tag == text.npos) continue;
    const std::string list = text.substr(tag + kTag.size(), text.find('\n', tag) - tag - kTag.size());
    const auto line = 1 + std::ranges::count(text.substr(0, tag), '\n');
    Promise promise{.source = "its @EXPECTED_RESULTS@"};
    for (const std::string& entry : split(list, ',')) {
      const std::vector<std::string> words = split_words(entry);  // the end of the comment may follow
      const std::string name = words.empty() ? "" : replace_all(words.front(), "-", "_");
      if (name == "check_manually") return std::nullopt;
      if (!kVerdicts.contains(name)) {
        throw InputError(file.string() + ":" + std::to_string(line) + ": @EXPECTED_RESULTS@ names '" +
                         excerpt(trim(entry), 40) + "', which is none of DOMjudge's verdicts");
      }
      promise.endings.push_back(kVerdicts.at(name));
    }
    return promise;
  }
  return std::nullopt;
}

Arguments read_verdicts(const Yaml& list) {
  for (const std::string& word : list.texts()) {
    if (word != "AC" && word != "WA" && word != "TLE" && word != "RTE") list.fail("expected AC, WA, TLE or RTE");
  }
  return list.texts();
}

// Changes what `promise` has inherited.
Promise read_promise(const Yaml& rules, Promise promise) {
  promise.source = rules.where();
  if (rules["permitted"]) promise.permitted = read_verdicts(rules["permitted"]);
  if (rules["required"]) promise.required = read_verdicts(rules["required"]);
  promise.message = rules["message"].text();
  if (const Yaml& score = rules["score"]) {
    const std::vector<Yaml> ends = score.is_list() ? score.items() : std::vector{score, score};
    if (ends.size() != 2 || !ends[0] || !ends[1]) score.fail("expected a number, or a list of two");
    promise.score = {*ends[0].number(-1e300, 1e300), *ends[1].number(-1e300, 1e300)};
  }
  infer_bounds(promise);
  const Yaml& use = rules["use_for_time_limit"];
  if (use.text() == "lower") {
    promise.fast = true;
    if (promise.permitted.empty()) promise.permitted = {"AC", "WA", "RTE"};
  } else if (use.text() == "upper") {
    promise.slow = true;
    if (promise.required.empty()) promise.required = {"TLE"};
  } else if (!use.flag(true)) {
    promise.fast = promise.slow = false;
  }
  return promise;
}

void apply_rules(const Yaml& rules, Example& example, std::vector<std::string>& notes) {
  example.program.language = rules["language"].text(example.program.language);
  example.program.entry = rules["entrypoint"].text(example.program.entry);
  // The name of a folder changes that folder's usual promise. Any other pattern adds one.
  if (example.name.starts_with(rules.key() + "/") && usual_promise(rules.key())) {
    example.promises.front() = read_promise(rules, example.promises.front());
  } else {
    example.promises.push_back(read_promise(rules, {}));
  }
  const Arguments known =
      split_words("language entrypoint authors model_solution permitted required score message use_for_time_limit");
  for (const Yaml& entry : rules.entries()) {
    if (std::ranges::count(known, entry.key()) > 0) continue;
    if (entry.is_map()) {
      example.promises.push_back(read_promise(entry, {.tests = entry.key()}));
    } else if (std::string note =
                   entry.where() + ": unknown key '" + entry.key() + "'." + suggestion(entry.key(), known);
               std::ranges::count(notes, note) == 0) {
      notes.push_back(std::move(note));
    }
  }
}

}  // namespace

std::vector<Example> kattis_examples(const Problem& problem, std::vector<std::string>& notes) {
  // A draft that has the legacy groups has the legacy verdicts too.
  const bool legacy = problem.info.version == "legacy" || problem.task.groups.front().rejected_scores_zero;
  std::vector<Example> examples;
  for (const fs::path& folder : package_entries(problem.info.folder / "submissions")) {
    const std::optional<Promise> promise =
        legacy ? legacy_promise(folder.filename()) : usual_promise(folder.filename());
    for (const fs::path& entry : package_entries(folder)) {
      if (entry.extension() == ".disabled") continue;
      Example& example = examples.emplace_back(Example{folder.filename() / entry.filename(), {entry}});
      if (promise) example.promises = {*promise};
      // In the folders that name one verdict, that counts and a tag does not.
      if (std::ranges::count(kOneVerdict, folder.filename().native()) > 0) continue;
      if (const std::optional<Promise> tagged = tagged_promise(entry)) example.promises.push_back(*tagged);
    }
  }
  const Yaml file = Yaml::load(problem.info.folder / "submissions/submissions.yaml");
  for (const Yaml& rules : file.entries()) {
    bool used = false;
    for (Example& example : examples) {
      if (!matches_pattern(rules.key(), example.name)) continue;
      apply_rules(rules, example, notes);
      used = true;
    }
    if (!used) notes.push_back(rules.where() + ": '" + rules.key() + "' matches no submission");
  }
  return examples;
}

std::vector<ProgramCase> kattis_program_cases(const Problem& problem) {
  std::vector<ProgramCase> cases;
  for (const std::string name : {"invalid_input", "invalid_output", "valid_output"}) {
    if (!is_folder(problem.authoring.data / name)) continue;
    for (TestCase& test : load_kattis_cases(problem, name)) {
      const fs::path output = name == "invalid_input" ? fs::path() : fs::path(test.input).replace_extension(".out");
      if (problem.info.version == "legacy") test.checker_arguments = problem.task.checking.arguments;
      cases.push_back({std::move(test), output, name == "valid_output"});
    }
  }
  // An output that the statement shows in place of the answer.
  for (const TestCase& test : problem.task.tests) {
    const fs::path shown = problem.authoring.data / (test.name + ".out");
    if (problem.info.version != "legacy" && is_file(shown)) cases.push_back({test, shown, true});
  }
  return cases;
}

}  // namespace gavel
