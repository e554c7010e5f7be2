#include "runner/formats/hydro.hpp"

#include <algorithm>
#include <utility>

#include "runner/base/error.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/common/settings.hpp"
#include "runner/formats/plain/plain.hpp"
#include "runner/model/comparison.hpp"
#include "runner/model/subtasks.hpp"

namespace gavel {
namespace {

const Arguments kHydroKeys = split_words(
    "type time memory checker_type checker interactor filename subtasks cases user_extra_files judge_extra_files "
    "time_limit_rate memory_limit_rate multi_pass langs validator detail score");

fs::path hydro_config_in(const fs::path& folder) {
  for (const char* name : {"testdata/config.yaml", "testdata/config.yml", "config.yaml", "config.yml"}) {
    if (is_file(folder / name)) return folder / name;
  }
  return {};
}

// Hydro still reads its forerunner's list of tests, in which a line is "input|output|seconds|points".
bool has_vijos_config(const fs::path& folder) { return mentions_any(folder / "config.ini", {"|"}); }

// A number with one of these units after it, in multiples of the first.
double read_quantity(const Yaml& value, const std::vector<std::pair<std::string, double>>& units) {
  const std::string text = to_lower(value.text());
  const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<double> number = parse_number(text.substr(0, end));
  for (const auto& [unit, factor] : units) {
    const double amount = number.value_or(0) * factor;
    if (trim(text.substr(end)) == unit && amount >= 0.001 && amount <= 1e6) return amount;
  }
  value.fail("expected a value such as 2" + units.front().first);
}

// Over those that `test` has inherited.
TestCase with_hydro_limits(TestCase test, const Yaml& map) {
  if (map["time"]) test.time_limit = Seconds(read_quantity(map["time"], {{"s", 1}, {"ms", 1e-3}, {"", 1e-3}}));
  if (map["memory"]) {
    const double size = read_quantity(
        map["memory"],
        {{"m", 1}, {"mb", 1}, {"mib", 1}, {"", 1}, {"g", 1024}, {"gb", 1024}, {"k", 1.0 / 1024}, {"kb", 1.0 / 1024}});
    test.memory_limit = kib(static_cast<std::uint64_t>(size * 1024));
  }
  return test;
}

// Hydro's names are such as "cc.cc17o2" and "py.py3". Empty for a language that gavel's table lacks.
std::string language_for_hydro(const std::string& name) {
  static const std::map<std::string, std::string> kIds{
      {"c", "c"},   {"cc", "cpp"},  {"py", "python3"}, {"py.py2", "python2"}, {"py.pypy3", "pypy3"}, {"java", "java"},
      {"go", "go"}, {"rs", "rust"}, {"pas", "pascal"}, {"js", "javascript"},  {"kt", "kotlin"},      {"cs", "csharp"}};
  const auto found = kIds.find(kIds.contains(name) ? name : split(name, '.').front());
  return found == kIds.end() ? "" : found->second;
}

void read_rates(std::map<std::string, LimitChange>& changes, const Yaml& rates) {
  for (const Yaml& rate : rates.entries()) {
    const std::string language = language_for_hydro(rate.key());
    if (!language.empty()) changes[language] = {rate.number(0.001, 1000).value_or(1)};
  }
}

void read_hydro_programs(Problem& problem, const Yaml& config) {
  const auto file_of = [](const Yaml& value) { return value.is_map() && value["file"] ? value["file"] : value; };
  const auto program = [&](const Yaml& value, Convention convention) {
    ProgramSpec spec{.path = path_in_package(problem, file_of(value)), .convention = convention};
    for (const Yaml& extra : config["judge_extra_files"].items())
      spec.extra_files.push_back(path_in_package(problem, extra));
    const Arguments own_scores =
        convention == Convention::kattis ? Arguments{"score.txt"} : Arguments{"\"score(", "\"status(", "\\nscore("};
    if (mentions_any(spec.path, own_scores))
      value.fail("Hydro's scores by score(), status() or score.txt are not supported, and this program gives them");
    return spec;
  };
  const std::string type = config["type"].text("default");
  if (type == "interactive" && config["interactor"]) {
    problem.task.type = Interactive{program(config["interactor"], Convention::testlib)};
  } else if (type != "default") {
    config["type"].fail("Hydro problems of the type '" + type + "' are not supported");
  }
  if (config["multi_pass"].integer(0, 1000).value_or(0) > 1)
    config["multi_pass"].fail("Hydro's multi-pass problems are not supported");
  if (!config["user_extra_files"].items().empty())
    config["user_extra_files"].fail("this key of Hydro's is not supported");

  const std::string style = config["checker_type"].text("default");
  const std::optional<Convention> convention = parse_convention(style);
  const std::string name = file_of(config["checker"]).text();
  if (style == "default" || style == "strict") {
    if (!problem.task.is<Interactive>()) problem.task.checking.arguments = {"hydro_" + style};
    problem.task.checking.forgives_byte_order_mark = false;
    if (!config["checker_type"]) find_plain_checker(problem);
  } else if (!convention || style == "auto") {
    config["checker_type"].fail("Hydro's checkers of the type '" + style + "' are not supported");
  } else if (name.empty()) {
    config["checker_type"].fail("'checker' is missing");
  } else if (contains(name, ".") || is_file(problem.info.folder / name)) {
    problem.task.checking.checkers = {program(config["checker"], *convention)};
  } else if (is_standard_checker(name)) {
    problem.task.checking.arguments = {name};
  } else {
    config["checker"].fail("Hydro's built-in checker '" + name + "' is not supported; put its source beside the tests");
  }
}

// Hydro shares whole points out, and gives the odd ones to the last.
void share_out(double total, const std::vector<double*>& scores) {
  std::vector<double*> open;
  for (double* score : scores) {
    total -= *score;
    if (*score == 0) open.push_back(score);
  }
  total = std::max(total, 0.0);
  const auto count = static_cast<double>(open.size());
  for (std::size_t index = 0; index < open.size(); ++index) {
    *open[index] = std::floor(total / count) + (static_cast<double>(index) >= count - std::fmod(total, count) ? 1 : 0);
  }
}

// Hydro takes subtasks and cases in the order of their ids, which decides who gets the odd points.
std::vector<Yaml> in_order_of_ids(const Yaml& list) {
  std::vector<Yaml> entries = list.items();
  const auto id_of = [](const Yaml& entry) { return parse_number(entry["id"].text()); };
  if (std::ranges::all_of(entries, [&](const Yaml& entry) { return id_of(entry).has_value(); }))
    std::ranges::stable_sort(entries, {}, id_of);
  return entries;
}

Subtask read_subtask(Problem& problem, const Yaml& entry, std::size_t number, const std::string& usual_type) {
  Subtask subtask{.name = entry["id"].text(std::to_string(number)),
                  .where = entry.where(),
                  .points = entry["score"].number(0, 1e15).value_or(0),
                  .required = entry["if"].texts()};
  const std::string type = usual_type.empty() ? entry["type"].text("min") : usual_type;
  if (type != "min" && type != "max" && type != "sum") entry["type"].fail("expected min, max or sum");
  if (type != "min") subtask.scoring = type == "sum" ? Group::Scoring::sum : Group::Scoring::max;
  if (entry["cases"].items().empty()) entry.fail("a subtask without cases is not supported");
  if (usual_type.empty())
    warn_of_unknown_keys(problem, entry, {"id", "type", "score", "if", "time", "memory", "cases"});
  for (const Yaml& item : in_order_of_ids(entry["cases"])) {
    warn_of_unknown_keys(problem, item, {"id", "input", "output", "score", "time", "memory"});
    if (!item["input"] || !item["output"]) item.fail("a case needs an input and an output");
    subtask.tests.push_back(problem.task.tests.size());
    TestCase& test = problem.task.tests.emplace_back(with_hydro_limits(with_hydro_limits({}, entry), item));
    test.name = fs::path(item["input"].text()).replace_extension();
    test.input = path_in_package(problem, item["input"]);
    test.answer = path_in_package(problem, item["output"]);
    test.points = item["score"].number(0, 1e15).value_or(0);
  }
  return subtask;
}

// Tests such as 2-1.in and x2_7.in make a subtask 2 that is all or nothing. The others add up.
std::vector<Subtask> subtasks_by_names(Problem& problem) {
  find_plain_tests(problem);
  const auto is_at_top = [&](const TestCase& test) {
    return test.input.parent_path() == problem.info.folder || test.input.parent_path() == problem.info.folder / "input";
  };
  const bool has_top = std::ranges::any_of(problem.task.tests, is_at_top);
  std::erase_if(problem.task.tests, [&](const TestCase& test) {
    const std::string name = fs::path(test.name).filename();
    const bool is_numbered = is_digit(name.back()) || (is_digit(name.front()) && name.find_first_of("-_") != name.npos);
    const bool counts = is_numbered && (is_at_top(test) || !has_top);
    if (!counts)
      problem.info.notes.push_back(test.input.string() +
                                   ": skipped, as Hydro takes only numbered tests, and no subfolders");
    return !counts;
  });
  std::map<double, Subtask> by_number;
  for (std::size_t index = 0; index < problem.task.tests.size(); ++index) {
    const std::string& name = problem.task.tests[index].name;
    const std::size_t dash = name.find_last_not_of("0123456789");
    const bool has_dash = dash != name.npos && dash + 1 < name.size() && (name[dash] == '-' || name[dash] == '_');
    const std::string before = has_dash ? name.substr(0, dash) : "";
    const std::optional<double> number = parse_number(before.substr(before.find_last_not_of("0123456789") + 1));
    const Subtask first{.name = to_text(number.value_or(1)),
                        .scoring = number ? Group::Scoring::min : Group::Scoring::sum};
    by_number.emplace(number.value_or(1), first).first->second.tests.push_back(index);
  }
  std::vector<Subtask> subtasks;
  subtasks.reserve(by_number.size());
  for (auto& [number, subtask] : by_number) subtasks.push_back(std::move(subtask));
  return subtasks;
}

void fill_in_scores(Task& task, std::vector<Subtask>& subtasks) {
  std::vector<double*> scores(subtasks.size());
  std::ranges::transform(subtasks, scores.begin(), [](Subtask& subtask) { return &subtask.points; });
  share_out(100, scores);
  for (Subtask& subtask : subtasks) {
    subtask.tests_have_points = true;
    scores.clear();
    for (const std::size_t test : subtask.tests) scores.push_back(&task.tests[test].points);
    if (subtask.scoring == Group::Scoring::sum) share_out(subtask.points, scores);
    for (double* score : scores) {
      if (subtask.scoring != Group::Scoring::sum && *score == 0) *score = subtask.points;
      if (subtask.scoring == Group::Scoring::min) *score = std::min(*score, subtask.points);
    }
  }
}

// Hydro cancels the cases of a min or max subtask whose score is settled, as it is from the start if that is 0.
void drop_cancelled_tests(Problem& problem, std::vector<Subtask>& subtasks) {
  const std::vector<TestCase> all = std::exchange(problem.task.tests, {});
  for (Subtask& subtask : subtasks) {
    if (subtask.points == 0 && subtask.scoring != Group::Scoring::sum) {
      problem.info.notes.push_back(problem.task.name + ": subtask " + subtask.name +
                                   " is not run, as Hydro cancels a min or max subtask of no points");
      subtask.tests.clear();
    }
    for (std::size_t& test : subtask.tests) {
      problem.task.tests.push_back(all[test]);
      test = problem.task.tests.size() - 1;
    }
  }
}

}  // namespace

bool is_hydro_problem(const fs::path& folder) {
  const fs::path file = hydro_config_in(folder);
  if (file.empty()) return has_vijos_config(folder);
  // Other tools have files of this name too, and not all of them are YAML.
  if (!mentions_any(file, kHydroKeys)) return false;
  const Yaml config = Yaml::load(file);
  return config.is_map() && std::ranges::any_of(kHydroKeys, [&](const std::string& key) { return bool(config[key]); });
}

bool is_whole_hydro_problem(const fs::path& folder) {
  const fs::path file = hydro_config_in(folder);
  const bool places_tests = file.parent_path() == folder / "testdata" || mentions_any(file, {"cases"});
  return places_tests && is_hydro_problem(folder);
}

void load_hydro(Problem& problem) {
  set_plain_defaults(problem);
  const fs::path file = hydro_config_in(problem.info.folder);
  if (file.empty() && has_vijos_config(problem.info.folder)) {
    throw InputError((problem.info.folder / "config.ini").string() +
                     ": this older format of Hydro's is not supported; --format plain grades the tests without it");
  }
  if (!file.empty()) problem.info.folder = file.parent_path();
  const Yaml config = Yaml::load(problem.info.folder / (file.empty() ? "config.yaml" : file.filename()));
  warn_of_unknown_keys(problem, config, kHydroKeys);
  problem.task.checking.learns_full_points = false;
  problem.task.checking.whole_points = true;
  problem.task.limits.counts_stderr = false;

  const TestCase usual = with_hydro_limits({}, config);
  problem.task.limits.time = usual.time_limit.value_or(Seconds(1));
  problem.task.limits.memory = usual.memory_limit.value_or(mib(256));
  read_rates(problem.task.limits.time_by_language, config["time_limit_rate"]);
  read_rates(problem.task.limits.memory_by_language, config["memory_limit_rate"]);
  for (const std::string& name : config["langs"].texts()) {
    const std::string language = language_for_hydro(name);
    problem.task.build.languages.push_back(language.empty() ? name : language);
  }
  read_hydro_programs(problem, config);
  if (const Yaml& stem = config["filename"]; !stem.text().empty()) {
    problem.task.io.input_file = data_file_name(stem.text() + ".in", stem.where());
    problem.task.io.output_file = stem.text() + ".out";
  }

  std::vector<Subtask> subtasks;
  if (!config["cases"].items().empty()) {
    subtasks.emplace_back(read_subtask(problem, config, 1, "sum")).points = 0;
  } else {
    for (const Yaml& entry : in_order_of_ids(config["subtasks"]))
      subtasks.push_back(read_subtask(problem, entry, subtasks.size() + 1, ""));
  }
  if (subtasks.empty()) subtasks = subtasks_by_names(problem);
  fill_in_scores(problem.task, subtasks);
  drop_cancelled_tests(problem, subtasks);
  set_checker_arguments(problem.task, problem.task.checking.arguments);
  score_by_subtasks(problem.task, subtasks);
}

}  // namespace gavel
