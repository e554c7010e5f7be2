#include "runner/formats/library_checker/library_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runner/base/error.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/common/testlib_header.hpp"
#include "runner/formats/library_checker/cpp_includes.hpp"
#include "runner/formats/library_checker/library_checker_info.hpp"

namespace gavel {
namespace {

// The headers that all problems share lie at the top of their repository, two folders up. Empty if there are none.
fs::path common_headers_of(fs::path folder) {
  for (int up = 0; up <= 2; ++up, folder = folder.parent_path()) {
    const fs::path common = folder / "common";
    if (is_file(common / "testlib.h") && fs::canonical(common / "testlib.h") == common / "testlib.h") return common;
  }
  return {};
}

// Its programs include files from all over the problem's folder and beyond, so each is put together as one file.
class LibraryCheckerPrograms {
 public:
  LibraryCheckerPrograms(const Problem& problem, const LibraryCheckerInfo& info) : problem_(problem) {
    const fs::path root = fs::canonical(problem.info.folder);
    path_ = {.allowed = {root}, .made_up = {{root / "params.h", info.params_header}}};
    if (const fs::path common = common_headers_of(root); !common.empty()) {
      path_.folders.push_back(common);
      path_.allowed.push_back(common);
      path_.left_alone = testlib_ = common / "testlib.h";
    }
    path_.folders.push_back(root / "grader");
  }

  fs::path existing(const std::string& relative, const std::string& where) const {
    fs::path file = path_in_package(problem_, relative, where);
    if (!is_file(file)) throw InputError(where + ": Library Checker's " + relative + " does not exist");
    return file;
  }

  // `as` is its path among the others that were put together, if that is not `relative`.
  ProgramSpec get(const std::string& relative, const std::string& where, const fs::path& as = {}) const {
    const fs::path source = existing(relative, where);
    if (source.extension() != ".cpp") return {source};
    const fs::path whole =
        storage->path() / (as.empty() ? source.lexically_relative(problem_.info.folder.lexically_normal()) : as);
    fs::create_directories(whole.parent_path());
    write_file(whole, with_includes_inlined(source, path_));
    if (testlib_.empty() && mentions_any(whole, {"#include \"testlib.h\"", "#include \"random.h\""})) {
      throw InputError(source.string() +
                       ": needs Library Checker's folder common/; copy that into the problem's folder");
    }
    ProgramSpec program{whole};
    if (includes_testlib(whole)) program.extra_files = {testlib_};
    return program;
  }

  std::shared_ptr<TempFolder> storage = std::make_shared<TempFolder>();

 private:
  const Problem& problem_;
  IncludePath path_;
  fs::path testlib_;
};

Checksum listed_checksum(const Yaml& hashes, const std::string& name) {
  const std::string hash = hashes[name].text();
  if (hash.empty()) hashes.fail("Library Checker's hash of " + name + " is missing");
  if (hash.size() != 64 || hash.find_first_not_of("0123456789abcdef") != hash.npos)
    hashes[name].fail("expected a SHA-256 hash");
  return {hash, hashes[name].where() + ": " + name};
}

void plan_library_checker_tests(Problem& problem, const LibraryCheckerInfo& info,
                                const LibraryCheckerPrograms& programs) {
  const fs::path file = problem.info.folder / "hash.json";
  if (!is_file(file)) throw InputError(file.string() + ": missing, so Library Checker's tests cannot be proved");
  const Yaml hashes = Yaml::load(file);
  std::set<std::string> made;
  for (const auto& [source, number] : info.tests) {
    const fs::path name = source.text;
    if (name.extension() != ".in" && name.extension() != ".cpp")
      throw InputError(source.where + ": name: expected a .cpp or .in file");
    std::optional<ProgramSpec> generator;
    if (name.extension() == ".cpp") generator = programs.get("gen" / name, source.where);
    for (long seed = 0; seed < number; ++seed) {
      TestCase test{.name = fmt::format("{}_{:02}", name.stem().string(), seed), .shared = name.stem() == "example"};
      if (!made.insert(test.name).second) throw InputError(source.where + ": a second test is named " + test.name);
      if (!generator) test.input = programs.existing("gen" / name.parent_path() / (test.name + ".in"), source.where);
      problem.authoring.pending.push_back({.test = problem.task.tests.size(),
                                           .generator = generator,
                                           .arguments = {std::to_string(seed)},
                                           .input_checksum = listed_checksum(hashes, test.name + ".in"),
                                           .answer_checksum = listed_checksum(hashes, test.name + ".out")});
      problem.task.tests.push_back(std::move(test));
    }
  }
  for (const Yaml& hash : hashes.entries()) {
    if (!made.contains(fs::path(hash.key()).stem())) hash.fail("info.toml lists no such test");
  }
}

}  // namespace

bool is_library_checker_problem(const fs::path& folder) {
  return is_file(folder / "info.toml") && is_folder(folder / "gen");
}

void load_library_checker(Problem& problem) {
  const fs::path file = problem.info.folder / "info.toml";
  const LibraryCheckerInfo info = read_library_checker_info(file);
  const LibraryCheckerPrograms programs(problem, info);
  problem.info.storage.push_back(programs.storage);
  problem.info.title = info.title;
  problem.task.limits.time = info.time_limit;
  problem.task.limits.memory = mib(1024);
  problem.task.limits.counts_stderr = false;
  problem.task.limits.output = mib(256);
  problem.authoring.margins = {.accepted = 1, .too_slow = 1};

  problem.task.checking.checkers = {programs.get(info.checker.text, info.checker.where)};
  problem.authoring.validators = {programs.get(info.verifier.text, info.verifier.where)};
  problem.task.checking.checkers.front().convention = problem.authoring.validators.front().convention =
      Convention::testlib;
  problem.authoring.reference = programs.get("sol/correct.cpp", file);
  plan_library_checker_tests(problem, info, programs);
  make_pass_fail(problem.task);
}

std::vector<Example> library_checker_examples(const Problem& problem, std::vector<std::string>& /*notes*/) {
  const fs::path file = problem.info.folder / "info.toml";
  LibraryCheckerInfo info = read_library_checker_info(file);
  const LibraryCheckerPrograms programs(problem, info);
  const auto is_reference = [](const auto& solution) { return solution.name.text == "correct.cpp"; };
  if (std::ranges::none_of(info.solutions, is_reference))
    info.solutions.insert(info.solutions.begin(), {.name = {"correct.cpp", file}, .permitted = "AC"});

  std::vector<Example> examples;
  for (const auto& [name, expected, permitted, is_function] : info.solutions) {
    ProgramSpec program = programs.get("sol/" + name.text, name.where);
    if (is_function) {
      const fs::path folder = "function" / program.path.stem();
      programs.get("sol/" + name.text, name.where, folder / "solution.cpp");
      program.path = programs.get("grader/grader.cpp", name.where, folder / "grader.cpp").path.parent_path();
    }
    // As a Kattis package would file it.
    static const std::map<std::string, std::string> kFolders{
        {"WA", "wrong_answer"}, {"TLE", "time_limit_exceeded"}, {"RTE", "run_time_error"}};
    const Promise promise = promise_of_verdicts(name.where, permitted, expected);
    const bool must_pass = std::ranges::count(promise.permitted, "AC") == std::ssize(promise.permitted);
    const std::string folder = kFolders.contains(expected) ? kFolders.at(expected) : must_pass ? "accepted" : "other";
    examples.push_back(
        {.name = folder + "/" + name.text, .program = program, .promises = {promise}, .storage = programs.storage});
  }
  return examples;
}

}  // namespace gavel
