#include "runner/formats/dmoj.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runner/base/archive.hpp"
#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/common/settings.hpp"
#include "runner/formats/plain/plain.hpp"
#include "runner/model/data_text.hpp"
#include "runner/model/subtasks.hpp"

namespace gavel {
namespace {

// A case's own keys, then those of its batch, then those of the file: DMOJ takes the first that has a key.
using Scopes = std::vector<const Yaml*>;

const Yaml& inherited(const Scopes& scopes, const char* key) {
  const auto found = std::ranges::find_if(scopes, [&](const Yaml* scope) { return bool((*scope)[key]); });
  return (**(found == scopes.end() ? scopes.begin() : found))[key];
}

// A scalar that is not quoted, with the type that PyYAML gives it. So 1e-6 is a string, and 010 is 8.
std::optional<std::string> python_scalar(const std::string& text) {
  const auto is = [&](const char* pattern) { return RE2::FullMatch(text, pattern); };
  std::string number = replace_all(text, "_", "");
  if (is("yes|Yes|YES|true|True|TRUE|on|On|ON")) return "True";
  if (is("no|No|NO|false|False|FALSE|off|Off|OFF")) return "False";
  if (is("[-+]?0[0-7_]+")) return number.replace(number.find('0'), 1, "0o0");
  if (is("[-+]?(0|[1-9][0-9_]*|0b[01_]+|0x[0-9a-fA-F_]+)")) return number;
  if (is(R"(([-+]?[0-9][0-9_]*\.[0-9_]*|\.[0-9][0-9_]*)([eE][-+][0-9]+)?)")) return number;
  if (is(R"([-+]?\.(inf|Inf|INF))")) return text.starts_with('-') ? "-1e999" : "1e999";
  return std::nullopt;
}

std::string python_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// For execute/dmoj_check.py, which passes it to the checker.
std::string python_literal(const Yaml& value) {
  if (!value) return "None";
  if (value.is_scalar()) {
    const std::optional<std::string> typed = value.is_quoted() ? std::nullopt : python_scalar(value.text());
    return typed.value_or(python_string(value.text()));
  }
  std::vector<std::string> parts;
  for (const Yaml& part : value.is_map() ? value.entries() : value.items()) {
    const std::string key = python_scalar(part.key()).value_or(python_string(part.key()));
    parts.push_back((value.is_map() ? key + ": " : "") + python_literal(part));
  }
  return value.is_map() ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]";
}

// execute/dmoj_check.py stands in for some of DMOJ's modules. Any other would give every submission a JE.
void refuse_unknown_imports(const fs::path& checker) {
  static const RE2 import(R"((?m)^(?:from (dmoj[\w.]*) +import +(\([^)]*\)|[^#;\n]*)|import (dmoj[\w.]*)))");
  static const RE2 provided(
      R"(dmoj(\.result(\.CheckerResult)?|\.error(\.InternalError)?|\.utils(\.unicode(\.utf8bytes|\.utf8text)?)?|)"
      R"(\.checkers(\._checker(\.standard)?|\.(standard|identical|rstripped|floats|floatsabs|floatsrel)(\.check)?)?)?)");
  const std::string source = read_file(checker, mib(32));
  re2::StringPiece rest(source);
  for (std::string package, names, whole; RE2::FindAndConsume(&rest, import, &package, &names, &whole);) {
    std::erase_if(names, [](char c) { return contains("()*\\", {&c, 1}); });
    for (const std::string& name : split(names + ",", ',')) {
      const std::vector<std::string> words = split_words(name);
      const std::string module = whole + package + (words.empty() ? "" : "." + words.front());
      if (!RE2::FullMatch(module, provided))
        throw InputError(checker.string() + ": imports DMOJ's " + module + ", which is not supported");
    }
  }
}

// With LF for each CRLF and CR, and after the last line.
std::string with_dmoj_line_ends(const std::string& bytes) {
  std::string text = replace_all(replace_all(from_windows_text(bytes).value_or(bytes), "\r\n", "\n"), "\r", "\n");
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return text;
}

class DmojLoader {
 public:
  explicit DmojLoader(Problem& problem) : problem_(problem), config_(Yaml::load(problem.info.folder / "init.yml")) {}

  void load() {
    if (!config_)
      throw InputError((problem_.info.folder / "init.yml").string() +
                       ": missing or empty, and DMOJ's problems need it");
    check_keys(config_, {"archive", "test_cases", "pretest_test_cases", "checker", "output_limit_length", "file_io"});
    if (!config_["test_cases"].is_list())
      config_.fail("DMOJ's patterns for test cases are not supported; list them under test_cases");
    if (!config_["pretest_test_cases"].items().empty())
      config_["pretest_test_cases"].fail("DMOJ's pretests are not supported");
    problem_.info.limits_warning =
        problem_.task.name +
        ": DMOJ keeps the limits on its site, so they are a guess; give --time-limit and --memory-limit";
    problem_.task.limits.counts_stderr = false;
    problem_.task.checking.forgives_byte_order_mark = false;
    problem_.task.limits.output =
        Bytes{static_cast<std::uint64_t>(config_["output_limit_length"].integer(1, 1L << 40).value_or(24 << 20))};
    problem_.task.io.input_file = data_file_name(config_["file_io"]["input"].text(), config_.where());
    problem_.task.io.output_file = data_file_name(config_["file_io"]["output"].text(), config_.where());
    if (config_["archive"]) {
      archive_ = problem_.info.new_storage();
      extract_archive(path_in_package(problem_, config_["archive"]), archive_, {});
    }
    read_checker(config_["checker"]);
    for (const Yaml& entry : config_["test_cases"].items()) entry["batched"] ? add_batch(entry) : add_lone_case(entry);
    set_checker_arguments(problem_.task, problem_.task.checking.arguments);
    mark_cases_that_others_follow();
    score_by_subtasks(problem_.task, subtasks_);
  }

 private:
  void check_keys(const Yaml& map, Arguments known) {
    for (const char* key : {"custom_judge", "signature_grader", "interactive", "generator", "generator_args", "grader",
                            "output_only", "symlinks", "stdin_prefix", "checker", "output_limit_length", "file_io"}) {
      if (map[key] && std::ranges::count(known, key) == 0) map[key].fail("this key of DMOJ's is not supported here");
    }
    for (const Yaml& entry : map.entries()) {
      if (entry.key().ends_with('+')) entry.fail("DMOJ's keys that Python code computes are not supported");
    }
    known.insert(known.end(), {"in", "out", "points", "output_prefix_length", "wall_time_factor", "unbuffered",
                               "binary_data", "hints", "test_size"});
    warn_of_unknown_keys(problem_, map, known);
  }

  void read_checker(const Yaml& checker) {
    const std::string name = (checker.is_map() ? checker["name"] : checker).text("standard");
    const Yaml none;
    const Yaml& arguments = checker.is_map() ? checker["args"] : none;
    Arguments& flags = problem_.task.checking.arguments;
    if (name.ends_with(".py")) {
      problem_.task.checking.checkers = {
          {.path = path_in_package(problem_, checker.is_map() ? checker["name"] : checker),
           .convention = Convention::dmoj}};
      refuse_unknown_imports(problem_.task.checking.checkers.front().path);
      for (const Yaml& argument : arguments.entries()) flags.push_back(argument.key() + "=" + python_literal(argument));
    } else if (name == "bridged") {
      read_bridged(arguments);
    } else if (name == "floats" || name == "floatsabs" || name == "floatsrel") {
      const std::string mode = arguments["error_mode"].text(name == "floats"      ? "default"
                                                            : name == "floatsabs" ? "absolute"
                                                                                  : "relative");
      if (mode != "default" && mode != "absolute" && mode != "relative")
        arguments["error_mode"].fail("expected DMOJ's default, absolute or relative");
      flags = {"dmoj_floats", mode == "default" ? "float_tolerance" : "float_" + mode + "_tolerance",
               fmt::format("1e-{}", arguments["precision"].integer(0, 30).value_or(6))};
    } else if (name == "standard" || name == "identical" || (name == "rstripped" && !arguments)) {
      flags = {name == "identical" ? "exact" : "dmoj_" + name};
    } else {
      checker.fail("DMOJ's checker '" + name + "' is not supported");
    }
  }

  void read_bridged(const Yaml& arguments) {
    const std::string type = arguments["type"].text("default");
    if (type != "default" && type != "testlib" && type != "cms")
      arguments["type"].fail("DMOJ's bridged checkers of this type are not supported");
    const Arguments known = split_words(
        "files type lang flags feedback time_limit memory_limit compiler_time_limit "
        "treat_checker_points_as_percentage");
    for (const Yaml& argument : arguments.entries()) {
      if (std::ranges::count(known, argument.key()) == 0) argument.fail("this key of DMOJ's is not supported");
    }
    for (const std::string& flag : arguments["flags"].texts()) {
      if (flag.starts_with("-D")) arguments["flags"].fail("DMOJ's macros for a checker are not supported");
    }
    if (arguments["treat_checker_points_as_percentage"].flag(false)) problem_.task.checking.full_points = 100;
    ProgramSpec checker{.convention = type == "cms" ? Convention::cms : Convention::testlib};
    for (const Yaml& file :
         arguments["files"].is_list() ? arguments["files"].items() : std::vector{arguments["files"]}) {
      const fs::path path = path_in_package(problem_, file);
      if (checker.path.empty() && path.extension() != ".h") {
        checker.path = path;
      } else {
        checker.extra_files.push_back(path);
      }
    }
    if (checker.path.empty()) arguments["files"].fail("expected the checker's source");
    problem_.task.checking.checkers = {checker};
  }

  // A file beside init.yml comes before one in the archive.
  fs::path data_file(const Yaml& name) const {
    fs::path path = path_in_package(problem_, name.text(), name.where());
    if (!is_file(path) && !archive_.empty())
      path = path_in_package({.info = {.folder = archive_}}, name.text(), name.where());
    if (!is_file(path)) name.fail(name.text() + " does not exist");
    return path;
  }

  fs::path new_file(std::string_view content) {
    if (copies_.empty()) copies_ = problem_.info.new_storage();
    fs::path path = copies_ / std::to_string(++copy_count_);
    write_file(path, content);
    return path;
  }

  // DMOJ mends the line ends of its data, unless that is binary. A file that is not named is empty.
  fs::path ended_file(const Yaml& name, const Scopes& scopes) {
    if (name.text().empty()) return new_file("");
    fs::path path = data_file(name);
    const std::string bytes = read_whole(open_file(path).get());
    if (const Yaml& binary = inherited(scopes, "binary_data"); binary.flag(false)) {
      if (!from_windows_text(bytes)) return path;
      binary.fail("DMOJ's binary data is not supported if it looks like text from Windows, as " + name.text() +
                  " does");
    }
    return bytes.ends_with('\n') && !contains(bytes, "\r") ? path : new_file(with_dmoj_line_ends(bytes));
  }

  std::size_t add_test(const Scopes& scopes) {
    if (!scopes.front()->is_map()) scopes.front()->fail("expected a case, such as {in: 1.in, out: 1.out}");
    check_keys(*scopes.front(), {});
    const Yaml& input = inherited(scopes, "in");
    const Yaml& answer = inherited(scopes, "out");
    const std::string name =
        input.text().empty() ? "case " + std::to_string(problem_.task.tests.size() + 1) : input.text();
    problem_.task.tests.push_back({.name = name.ends_with(".in") ? fs::path(name).replace_extension().string() : name,
                                   .input = ended_file(input, scopes),
                                   .answer = ended_file(answer, scopes),
                                   .points = inherited(scopes, "points").number(0, 1e15).value_or(1),
                                   // A testlib checker's points are the test's own.
                                   .checker_score = CheckerScore::optional});
    TestCase& test = problem_.task.tests.back();
    if (!answer.text().empty() && test.answer != data_file(answer)) test.saved_answer = data_file(answer);
    return problem_.task.tests.size() - 1;
  }

  // Once a case of no points has failed, DMOJ runs no more.
  void add_subtask(Subtask subtask) {
    subtask.is_gate =
        std::ranges::all_of(subtask.tests, [&](std::size_t test) { return problem_.task.tests[test].points == 0; });
    subtasks_.push_back(std::move(subtask));
  }

  void add_lone_case(const Yaml& entry) {
    const std::size_t test = add_test({&entry, &config_});
    const bool follows_its_like =
        !subtasks_.empty() && subtasks_.back().scoring == Group::Scoring::sum &&
        (problem_.task.tests[test].points == 0) == (problem_.task.tests[test - 1].points == 0);
    if (follows_its_like) return subtasks_.back().tests.push_back(test);
    add_subtask({.name = subtasks_.empty() ? "cases" : "cases from " + std::to_string(test + 1),
                 .tests = {test},
                 .scoring = Group::Scoring::sum});
  }

  bool may_give_partial_points() const {
    return std::ranges::any_of(problem_.task.checking.checkers, [](const ProgramSpec& checker) {
      return checker.convention == Convention::cms ||
             mentions_any(checker.path, {"CheckerResult", "quitp", "_points", "\"points "});
    });
  }

  void add_batch(const Yaml& entry) {
    check_keys(entry, {"batched", "dependencies"});
    Subtask batch{.name = "batch " + std::to_string(++batches_), .where = entry.where(), .tests_have_points = true};
    for (const std::string& number : entry["dependencies"].texts()) batch.required.push_back("batch " + number);
    if (!batch.required.empty() && may_give_partial_points()) {
      entry["dependencies"].fail(
          "DMOJ's dependencies are not supported beside a checker that may give partial points, as those count as a "
          "pass");
    }
    for (const Yaml& item : entry["batched"].items()) {
      batch.tests.push_back(add_test({&item, &entry, &config_}));
      if (problem_.task.tests.back().points != problem_.task.tests[batch.tests.front()].points)
        item.fail("DMOJ's batches are not supported where their cases differ in points");
    }
    add_subtask(std::move(batch));
  }

  // A case that does not pass makes DMOJ skip the rest of its batch, and a skipped case earns nothing. So the points
  // that a Python checker gives such a case count only in the last one. execute/dmoj_check.py reads this mark.
  void mark_cases_that_others_follow() {
    if (problem_.task.checking.checkers.empty() ||
        problem_.task.checking.checkers.front().convention != Convention::dmoj)
      return;
    for (const Subtask& subtask : subtasks_) {
      for (const std::size_t test : subtask.tests) {
        if (subtask.scoring == Group::Scoring::min && test != subtask.tests.back())
          problem_.task.tests[test].checker_arguments.emplace_back("--batch-goes-on");
      }
    }
  }

  Problem& problem_;
  const Yaml config_;
  fs::path archive_;
  fs::path copies_;
  int copy_count_ = 0;
  std::vector<Subtask> subtasks_;
  int batches_ = 0;
};

}  // namespace

bool is_dmoj_problem(const fs::path& folder) { return is_file(folder / "init.yml"); }

void load_dmoj(Problem& problem) {
  set_plain_defaults(problem);
  DmojLoader(problem).load();
}

}  // namespace gavel
