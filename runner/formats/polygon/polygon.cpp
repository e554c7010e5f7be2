#include "runner/formats/polygon/polygon.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/polygon/xml.hpp"
#include "runner/model/subtasks.hpp"

namespace gavel {
namespace {

constexpr double kMostPoints = 1e15;

Xml read_descriptor(const Problem& problem) { return Xml::load(problem.info.folder / "problem.xml"); }

// The program whose <source> is in this element.
ProgramSpec read_program(const Problem& problem, const Xml& element) {
  const Xml& source = element["source"];
  if (!source) element.fail("it has no <source>");
  ProgramSpec program{.path = path_in_package(problem, source.attribute("path"), source.where),
                      .convention = Convention::testlib};
  if (!is_file(program.path)) source.fail(source.attribute("path") + " does not exist");
  const std::string type = source.attribute("type");
  if (type == "python.2" || type.starts_with("python.pypy2")) program.language = "python2";
  return program;
}

// Checkers, generators and the like are built beside the package's resources: testlib.h, and headers of their own.
ProgramSpec read_tool(const Problem& problem, const Xml& root, const Xml& element) {
  ProgramSpec program = read_program(problem, element);
  const bool python = program.path.extension() == ".py";
  for (const Xml& resource : root["files"]["resources"].children) {
    const fs::path file = path_in_package(problem, resource.attribute("path"), resource.where);
    const bool wanted = python ? file.extension() == ".py" : file.extension().string().starts_with(".h");
    if (wanted && is_file(file)) program.extra_files.push_back(file);
  }
  if (python) program.entry = program.path.filename();
  return program;
}

// A pattern such as "tests/%02d", for this number.
fs::path numbered_file(const Problem& problem, const Xml& testset, const std::string& kind, std::size_t number) {
  const Xml& pattern = testset[kind + "-path-pattern"];
  if (!pattern) testset.fail("it has no <" + kind + "-path-pattern>");
  std::string text = pattern.text;
  const std::size_t start = text.find('%');
  const std::size_t end = text.find('d', start);
  const std::string width = end == text.npos ? "?" : text.substr(start + 1, end - start - 1);
  if (!width.empty() && (width.size() != 2 || width[0] != '0' || !is_digit(width[1]))) {
    pattern.fail("expected a path with %d or %02d in it");
  }
  std::string digits = std::to_string(number);
  while (!width.empty() && std::ssize(digits) < width[1] - '0') digits.insert(0, "0");
  return path_in_package(problem, text.replace(start, end - start + 1, digits), pattern.where);
}

void refuse_unsupported(const Xml& root) {
  if (root["judging"].number("run-count", 0, 1e6).value_or(1) > 1) {
    root["judging"].fail("Polygon's run-twice problems (run-count) are not supported");
  }
  for (const Xml& resource : root["files"]["resources"].children) {
    for (const Xml& asset : resource["assets"].children) {
      if (asset.attribute("name") == "solution")
        resource.fail("graders that are built into solutions are not supported");
    }
  }
  const Xml& checker = root["assets"]["checker"];
  if (const std::string type = checker.attribute("type"); !type.empty() && type != "testlib") {
    checker.fail("checkers of the type '" + type + "' are not supported");
  }
  if (root["assets"]["scorer"]) root["assets"]["scorer"].fail("scorers are not supported");
}

void read_programs(Problem& problem, const Xml& root) {
  const Xml& assets = root["assets"];
  if (assets["checker"]) problem.task.checking.checkers = {read_tool(problem, root, assets["checker"])};
  if (assets["interactor"]) problem.task.type = Interactive{read_tool(problem, root, assets["interactor"])};
  if (assets["validator"]) problem.authoring.validators.push_back(read_tool(problem, root, assets["validator"]));
  for (const Xml& validator : assets["validators"].children) {
    problem.authoring.validators.push_back(read_tool(problem, root, validator));
  }
  for (const Xml& solution : assets["solutions"].children) {
    if (solution.attribute("tag") == "main") problem.authoring.reference = read_program(problem, solution);
  }
}

// A standard package holds only the inputs that were written by hand, and no answers.
PendingTest plan_test(const Problem& problem, const Xml& root, const Xml& element, const TestCase& test) {
  PendingTest pending{.test = problem.task.tests.size()};
  const std::string missing = (is_file(test.input) ? test.answer : test.input).string() + " is missing, and ";
  if (!problem.authoring.reference) element.fail(missing + "there is no main solution to make answers with");
  if (is_file(test.input)) return pending;
  pending.arguments = split_words(element.attribute("cmd"));
  if (pending.arguments.empty()) element.fail(missing + "no command generates it");
  for (const Xml& executable : root["files"]["executables"].children) {
    if (fs::path(executable["source"].attribute("path")).stem() != pending.arguments.front()) continue;
    pending.generator = read_tool(problem, root, executable);
  }
  if (!pending.generator) element.fail(missing + "there is no generator '" + pending.arguments.front() + "'");
  pending.arguments.erase(pending.arguments.begin());
  pending.file = fs::path(element.attribute("from-file")).filename();
  return pending;
}

Subtask describe_group(const Xml& testset, const std::string& name) {
  Subtask subtask{.name = name, .where = testset.where, .scoring = Group::Scoring::sum};
  for (const Xml& group : testset["groups"].children) {
    if (group.attribute("name") != name) continue;
    subtask.where = group.where;
    const std::string policy = group.attribute("points-policy");
    if (policy == "complete-group") {
      subtask.scoring = Group::Scoring::min;
    } else if (!policy.empty() && policy != "each-test") {
      group.fail("the points policy '" + policy + "' is not supported");
    }
    subtask.points = group.number("points", 0, kMostPoints).value_or(0);
    for (const Xml& dependency : group["dependencies"].children)
      subtask.required.push_back(dependency.attribute("group"));
  }
  return subtask;
}

void read_scoring(Task& task, const Xml& testset) {
  const std::vector<Xml>& tests = testset["tests"].children;
  std::vector<Subtask> subtasks;
  const auto group_named = [&](const std::string& name) -> Subtask& {
    const auto found = std::ranges::find(subtasks, name, &Subtask::name);
    return found != subtasks.end() ? *found : subtasks.emplace_back(describe_group(testset, name));
  };
  for (std::size_t index = 0; index < tests.size(); ++index) {
    const std::string name = tests[index].attribute("group");
    group_named(name.empty() ? "tests" : name).tests.push_back(index);
  }
  for (const Xml& group : testset["groups"].children) group_named(group.attribute("name"));
  double total = 0;
  for (Subtask& subtask : subtasks) {
    double of_tests = 0;
    for (const std::size_t test : subtask.tests) of_tests += task.tests[test].points;
    if (subtask.points == 0 || subtask.scoring == Group::Scoring::sum) subtask.points = of_tests;
    total += subtask.points;
  }
  if (total == 0) return make_pass_fail(task);
  score_by_subtasks(task, subtasks);
}

void read_tests(Problem& problem, const Xml& root, const Xml& testset) {
  if (!testset["time-limit"]) testset.fail("it has no <time-limit>");
  problem.task.limits.time = Seconds(testset["time-limit"].number("", 1, 86'400'000).value_or(1000) / 1000);
  if (const auto bytes = testset["memory-limit"].number("", 1 << 20, 1e12)) {
    problem.task.limits.memory = Bytes{static_cast<std::uint64_t>(*bytes)};
  }
  const std::vector<Xml>& tests = testset["tests"].children;
  if (testset["test-count"].number("", 0, 1e9).value_or(tests.size()) != static_cast<double>(tests.size())) {
    testset["test-count"].fail("but " + plural(tests.size(), "test") + " listed");
  }
  if (root["judging"].attribute("treat-points-from-checker-as-percent") == "true")
    problem.task.checking.full_points = 100;
  for (const Xml& element : tests) {
    const std::size_t number = problem.task.tests.size() + 1;
    TestCase test{.input = numbered_file(problem, testset, "input", number),
                  .answer = numbered_file(problem, testset, "answer", number),
                  .shared = element.attribute("sample") == "true",
                  .points = element.number("points", 0, kMostPoints).value_or(0),
                  .checker_score = CheckerScore::optional};
    test.name = test.input.filename();
    Arguments& arguments = test.validator_arguments[""] = {"--testset", testset.attribute("name")};
    if (element.attributes.contains("group"))
      arguments.insert(arguments.end(), {"--group", element.attribute("group")});
    if (!is_made(test)) problem.authoring.pending.push_back(plan_test(problem, root, element, test));
    problem.task.tests.push_back(std::move(test));
  }
  read_scoring(problem.task, testset);
}

std::optional<Promise> promise_of(const std::string& tag) {
  static const std::map<std::string, std::pair<const char*, const char*>> kPermittedAndRequired{
      {"main", {"AC", ""}},
      {"accepted", {"AC", ""}},
      {"rejected", {"", "WA TLE RTE"}},
      {"wrong-answer", {"AC WA", "WA"}},
      {"presentation-error", {"AC WA", "WA"}},
      {"time-limit-exceeded", {"AC TLE", "TLE"}},
      {"time-limit-exceeded-or-accepted", {"AC TLE", ""}},
      {"time-limit-exceeded-or-memory-limit-exceeded", {"AC TLE MLE", "TLE MLE"}},
      {"memory-limit-exceeded", {"AC MLE", "MLE"}},
      {"runtime-error", {"AC RTE", "RTE"}}};
  if (!kPermittedAndRequired.contains(tag)) return std::nullopt;
  const auto [permitted, required] = kPermittedAndRequired.at(tag);
  return promise_of_verdicts("the tag " + tag, permitted, required);
}

}  // namespace

bool is_polygon_package(const fs::path& folder) {
  return is_file(folder / "problem.xml") && !is_folder(folder / "data/secret");
}

void load_polygon(Problem& problem) {
  const Xml root = read_descriptor(problem);
  if (!root["judging"]["testset"]) root.fail("not a Polygon problem: it has no <judging> with a <testset>");
  refuse_unsupported(root);
  // Polygon promises only that solutions get their verdicts.
  problem.authoring.margins = {.accepted = 1, .too_slow = 1};
  problem.task.limits.output = mib(256);
  // A download is named "short-name-7$linux".
  const std::string short_name = root.attribute("short-name");
  if (!short_name.empty() && problem.task.name.starts_with(short_name + "-")) problem.task.name = short_name;
  for (const Xml& name : root["names"].children) {
    if (problem.info.title.empty() || name.attribute("language") == "english")
      problem.info.title = name.attribute("value");
    problem.info.other_titles.push_back(name.attribute("value"));
  }
  const Xml& judging = root["judging"];
  problem.task.io.input_file = data_file_name(judging.attribute("input-file"), judging.where);
  problem.task.io.output_file = data_file_name(judging.attribute("output-file"), judging.where);
  read_programs(problem, root);
  if (problem.task.is<Interactive>()) problem.task.io.input_file = problem.task.io.output_file = "";

  const Xml* chosen = &judging["testset"];
  for (const Xml& testset : judging.children) {
    if (testset.attribute("name") == "tests") chosen = &testset;
  }
  for (const Xml& testset : judging.children) {
    if (&testset != chosen)
      problem.info.notes.push_back(testset.where + ": skipped the test set " + testset.attribute("name"));
  }
  read_tests(problem, root, *chosen);
}

std::vector<Example> polygon_examples(const Problem& problem, std::vector<std::string>& /*notes*/) {
  const Xml root = read_descriptor(problem);
  std::vector<Example> examples;
  for (const Xml& solution : root["assets"]["solutions"].children) {
    const std::string tag = solution.attribute("tag");
    // "failed" promises to break the checker.
    if (tag == "do-not-run" || tag == "failed") continue;
    Example& example = examples.emplace_back(Example{.program = read_program(problem, solution)});
    example.name = example.program.path.filename();
    if (const auto promise = promise_of(tag)) example.promises = {*promise};
  }
  return examples;
}

std::vector<ProgramCase> polygon_program_cases(const Problem& problem) {
  const Xml root = read_descriptor(problem);
  std::vector<ProgramCase> cases;
  const auto add = [&](const Xml& testset, bool of_checker) {
    std::size_t number = 0;
    for (const Xml& element : testset["tests"].children) {
      const std::string verdict = element.attribute("verdict");
      ProgramCase entry{.test = {.input = numbered_file(problem, testset, "input", ++number)},
                        .valid = verdict == "ok" || verdict == "valid"};
      entry.test.name = entry.test.input.lexically_relative(problem.info.folder.lexically_normal());
      for (const std::string key : {"testset", "group"}) {
        Arguments& arguments = entry.test.validator_arguments[""];
        if (!element.attribute(key).empty()) arguments.insert(arguments.end(), {"--" + key, element.attribute(key)});
      }
      if (of_checker) {
        entry.test.answer = numbered_file(problem, testset, "answer", number);
        entry.output = numbered_file(problem, testset, "output", number);
        entry.tests_validators = false;
      }
      if (verdict != "crashed") cases.push_back(std::move(entry));
    }
  };
  for (const Xml& validator : root["assets"]["validators"].children) add(validator["testset"], false);
  add(root["assets"]["checker"]["testset"], true);
  return cases;
}

}  // namespace gavel
