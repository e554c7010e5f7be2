// generators/tests.txt: on each line, a test's name and then how it is made.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "runner/base/error.hpp"
#include "runner/base/yaml.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/plan.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

fs::path usual_generator(const Problem& problem, const std::string& where) {
  const Yaml settings = Yaml::load(problem.info.folder / "generators/gavel.yaml");
  if (const std::vector<Yaml>& generators = settings["generators"].items(); !generators.empty()) {
    return path_in_package(problem, generators.front()["program"]);
  }
  for (const fs::path& folder : {problem.info.folder / "generators", problem.info.folder}) {
    if (is_file(folder / kSpecName)) return folder / kSpecName;
  }
  throw InputError(where + ": there is no generator; write input.spec, or put generator=PATH after the test's name");
}

void read_source(const Problem& problem, Arguments words, PlannedTest& test, Plan& plan) {
  const auto take_path = [&](std::string_view key) -> std::optional<fs::path> {
    if (words.empty() || !words.front().starts_with(key)) return std::nullopt;
    fs::path path = path_in_package(problem, words.front().substr(key.size()), test.where);
    if (!fs::exists(path)) throw InputError(test.where + ": " + path.string() + " does not exist");
    words.erase(words.begin());
    return path;
  };
  if (const std::optional<fs::path> input = take_path("input=")) {
    if (!words.empty() || !is_file(*input)) throw InputError(test.where + ": input= takes a file, and no arguments");
    plan.files[test.name + ".in"] = {*input};
    return;
  }
  const std::optional<fs::path> named = take_path("generator=");
  test.how.generator = {.path = named ? *named : usual_generator(problem, test.where)};
  test.how.plants_answer = std::ranges::count(words, "{answer}") > 0;
  std::ranges::replace(words, std::string("{answer}"), std::string(kWrittenTest) + ".ans");
  test.how.arguments = std::move(words);
}

}  // namespace

std::vector<std::string> plan_lines(std::string_view text) {
  return split(replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n"), '\n');
}

void read_tests_txt(const Problem& problem, std::string_view text, Plan& plan) {
  std::set<std::string> names;
  for (const PlannedTest& test : plan.tests) names.insert(test.name);
  std::size_t number = 0;
  for (const std::string& line : plan_lines(text)) {
    const std::string where = fmt::format("{}:{}", (problem.info.folder / kPlanFile).string(), ++number);
    std::optional<Arguments> words = split_quoted(line, true);
    if (!words) throw InputError(where + ": a quote is not closed");
    if (words->empty()) continue;
    const fs::path name = words->front();
    const bool is_plain = name.is_relative() && name.has_filename() && name == name.lexically_normal() &&
                          !contains(name.native(), {"\0", 1});
    if (!is_plain || std::ranges::any_of(name, is_ignored_name))
      throw InputError(where + ": '" + name.string() + "' is no name for a test");
    words->erase(words->begin());
    PlannedTest test{.name = plan.prefix + name.string(), .where = where, .line = plan_words(*words)};
    if (!names.insert(test.name).second) throw InputError(where + ": there is already a test named " + name.string());
    read_source(problem, std::move(*words), test, plan);
    plan.tests.push_back(std::move(test));
  }
}

std::string plan_words(const Arguments& words) {
  Arguments quoted;
  for (const std::string& word : words) {
    const bool is_plain = !word.empty() && word.find_first_of(" \t\n\v\f\r\"'#\\") == word.npos;
    quoted.push_back(is_plain ? word : "'" + replace_all(word, "'", R"('\'')") + "'");
  }
  return join(quoted, " ");
}

}  // namespace gavel
