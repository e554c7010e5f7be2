#include "runner/problem/formats/hydro.hpp"

#include <algorithm>

#include "runner/problem/formats/package_files.hpp"
#include "runner/problem/formats/settings.hpp"
#include "runner/problem/subtasks.hpp"

namespace gavel {
namespace {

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

// gavel has one pair of limits for a problem, so all that the file gives must agree.
class LimitReader {
 public:
  explicit LimitReader(Limits& limits) : limits_(limits) {}

  void read(const Yaml& map) {
    if (map["time"]) {
      limits_.time = Seconds(agreed(map["time"], read_quantity(map["time"], {{"s", 1}, {"ms", 1e-3}, {"", 1e-3}})));
    }
    if (map["memory"]) {
      const double size = read_quantity(
          map["memory"],
          {{"m", 1}, {"mb", 1}, {"mib", 1}, {"", 1}, {"g", 1024}, {"gb", 1024}, {"k", 1.0 / 1024}, {"kb", 1.0 / 1024}});
      limits_.memory = kib(static_cast<std::uint64_t>(agreed(map["memory"], size) * 1024));
    }
  }

 private:
  double agreed(const Yaml& value, double amount) {
    if (std::abs(seen_.emplace(value.key(), amount).first->second - amount) > 1e-9) {
      value.fail("limits that differ between tests are not supported");
    }
    return amount;
  }

  Limits& limits_;
  std::map<std::string, double> seen_;
};

void read_programs(Problem& problem, const Yaml& config) {
  const auto program = [&](const Yaml& value, Convention convention) {
    return ProgramSpec{.path = path_in_package(problem, value.is_map() && value["file"] ? value["file"] : value),
                       .convention = convention};
  };
  const std::string type = config["type"].text("default");
  if (type == "interactive" && config["interactor"]) {
    problem.task_type = TaskType::interactive;
    problem.interactor = program(config["interactor"], Convention::testlib);
  } else if (type != "default") {
    config["type"].fail("Hydro problems of the type '" + type + "' are not supported");
  }
  const std::string style = config["checker_type"].text("default");
  if (style == "testlib" || style == "kattis") {
    if (!config["checker"]) config["checker_type"].fail("'checker' is missing");
    problem.checkers = {program(config["checker"], *parse_convention(style))};
  } else if (style == "default") {
    problem.checker_arguments = {"case_sensitive"};
  } else {
    config["checker_type"].fail("checkers of the type '" + style + "' are not supported");
  }
  if (!config["user_extra_files"].items().empty()) config["user_extra_files"].fail("this key is not supported");
  if (const Yaml& stem = config["filename"]; !stem.text().empty()) {
    problem.input_file = data_file_name(stem.text() + ".in", stem.where());
    problem.output_file = stem.text() + ".out";
  }
}

Subtask read_subtask(Problem& problem, const Yaml& entry, std::size_t number, LimitReader& limits) {
  if (!entry["score"]) entry.fail("a subtask without a score is not supported");
  Subtask subtask{.name = entry["id"].text(std::to_string(number)),
                  .where = entry.where(),
                  .points = *entry["score"].number(0, 1e15),
                  .required = entry["if"].texts()};
  const std::string type = entry["type"].text("min");
  if (type != "min" && type != "max" && type != "sum") entry["type"].fail("expected min, max or sum");
  if (type != "min") subtask.scoring = type == "sum" ? Group::Scoring::sum : Group::Scoring::max;
  limits.read(entry);
  for (const Yaml& item : entry["cases"].items()) {
    if (!item["input"] || !item["output"]) item.fail("a case needs an input and an output");
    limits.read(item);
    const double share = subtask.points / static_cast<double>(entry["cases"].items().size());
    subtask.tests.push_back(problem.tests.size());
    problem.tests.push_back({.name = fs::path(item["input"].text()).replace_extension(),
                             .input = path_in_package(problem, item["input"]),
                             .answer = path_in_package(problem, item["output"]),
                             .checker_arguments = problem.checker_arguments,
                             .points = item["score"].number(0, 1e15).value_or(share)});
  }
  return subtask;
}

}  // namespace

bool load_hydro_config(Problem& problem) {
  const Yaml config = Yaml::load(problem.folder / "config.yaml");
  const Arguments known =
      split_words("type time memory checker_type checker interactor filename subtasks user_extra_files");
  // Other tools have files of this name too.
  if (!config.is_map() || std::ranges::none_of(known, [&](const std::string& key) { return bool(config[key]); })) {
    return false;
  }
  warn_of_unknown_keys(problem, config, known);
  LimitReader limits(problem.limits);
  limits.read(config);
  read_programs(problem, config);
  std::vector<Subtask> subtasks;
  for (const Yaml& entry : config["subtasks"].items()) {
    subtasks.push_back(read_subtask(problem, entry, subtasks.size() + 1, limits));
  }
  if (subtasks.empty()) return false;
  score_by_subtasks(problem, subtasks);
  return true;
}

}  // namespace gavel
