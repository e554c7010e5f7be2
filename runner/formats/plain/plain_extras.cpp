#include "runner/formats/plain/plain_extras.hpp"

#include <algorithm>
#include <set>

#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/formats/common/package_files.hpp"

namespace gavel {
namespace {

// Of the test that the file is an extra of; empty if it is none.
fs::path test_of_extra(const fs::path& file) {
  fs::path walked;
  for (const fs::path& part : file) {
    walked /= part;
    const bool is_last = walked == file;
    if (is_last ? part.extension() == ".args" : part.extension() == ".files" || part.extension() == ".expected")
      return walked.replace_extension();
  }
  return {};
}

Arguments read_test_arguments(const fs::path& file) {
  const auto words = split_quoted(decode_marked(read_file(file, kib(64))), false);
  if (!words) throw InputError(file.string() + ": a quote is not closed");
  return *words;
}

int read_exit_code(const fs::path& file) {
  const std::string text(trim(decode_marked(read_file(file, kib(64)))));
  const double code = std::ranges::all_of(text, is_digit) ? parse_number(text).value_or(-1) : -1;
  if (code < 0 || code > 255)
    throw InputError(file.string() + ":1: expected an exit code from 0 to 255, not '" + excerpt(text, 40) + "'");
  return static_cast<int>(code);
}

fs::path new_storage(Problem& problem) { return problem.info.new_storage(); }

// What people call a language, or what its files end in.
std::string language_meant_by(const std::string& word) {
  static const std::map<std::string, std::string> ids{
      {"c", "c"},       {"cpp", "cpp"},       {"cc", "cpp"}, {"c++", "cpp"}, {"py", "python3"}, {"python", "python3"},
      {"java", "java"}, {"js", "javascript"}, {"go", "go"},  {"rs", "rust"}, {"kt", "kotlin"},  {"cs", "csharp"}};
  const auto found = ids.find(to_lower(word));
  return found == ids.end() ? "" : found->second;
}

}  // namespace

bool is_plain_extra(const fs::path& file) {
  return *file.begin() == "include" || *file.begin() == "starter" || !test_of_extra(file).empty();
}

bool expects_files(const fs::path& input) { return is_folder(fs::path(input).replace_extension(".expected")); }

std::vector<fs::path> find_test_extras(Problem& problem, const std::vector<fs::path>& files) {
  std::set<std::string> names;
  for (const fs::path& file : files) names.insert(test_of_extra(file));
  names.erase("");
  if (names.empty()) return {};
  const fs::path nothing = new_storage(problem) / "empty";
  write_file(nothing, "");
  std::vector<fs::path> answers;
  for (const std::string& name : names) {
    const auto own = [&](const char* extension, bool (*exists)(const fs::path&)) {
      const fs::path path = problem.info.folder / (name + extension);
      return exists(path) ? path : fs::path();
    };
    auto test = std::ranges::find(problem.task.tests, name, &TestCase::name);
    if (test == problem.task.tests.end()) {
      const fs::path answer = own(".ans", is_file).empty() ? own(".out", is_file) : own(".ans", is_file);
      if (answer.empty() && own(".expected", is_folder).empty())
        throw InputError((problem.info.folder / name).string() + ": has arguments or files, but no " + name +
                         ".ans or " + name + ".expected/");
      answers.push_back(answer.lexically_relative(problem.info.folder));
      const auto later =
          std::ranges::find_if(problem.task.tests, [&](auto& one) { return natural_less(name, one.name); });
      test = problem.task.tests.insert(later, {.name = name,
                                               .input = own(".in", is_file).empty() ? nothing : own(".in", is_file),
                                               .answer = answer.empty() ? nothing : answer,
                                               .checker_arguments = problem.task.checking.arguments,
                                               .shared = to_lower(name).starts_with("sample"),
                                               .ignores_stdout = answer.empty()});
    }
    test->files = own(".files", is_folder);
    test->expected_files = own(".expected", is_folder);
    if (!own(".args", is_file).empty()) test->arguments = read_test_arguments(own(".args", is_file));
    problem.task.io.may_write_files |= !test->files.empty() || !test->expected_files.empty();
  }
  return answers;
}

void find_exit_codes(Problem& problem) {
  for (TestCase& test : problem.task.tests) {
    for (const char* extension : {".rc", ".RC"}) {
      for (const fs::path& file :
           {problem.info.folder / (test.name + extension), fs::path(test.input).replace_extension(extension)}) {
        if (is_file(file)) test.exit_code = read_exit_code(file);
      }
    }
  }
}

void find_plain_harness(Problem& problem) {
  const fs::path folder = problem.info.folder / "include";
  std::map<std::string, std::vector<fs::path>> loose;  // by language; the rest is for all
  for (const fs::path& entry : package_entries(folder)) {
    if (is_folder(entry)) {
      const std::string id = language_meant_by(entry.filename());
      problem.task.build.drivers[id.empty() ? entry.filename().string() : id] = {entry};
    } else {
      loose[entry.has_extension() ? language_meant_by(entry.extension().native().substr(1)) : ""].push_back(entry);
    }
  }
  const std::vector<fs::path> common = loose[""];
  for (const auto& [id, own] : loose) {
    if (id.empty() || problem.task.build.drivers.contains(id)) continue;
    const fs::path copy = new_storage(problem);
    for (const auto* list : {&own, &common}) {
      for (const fs::path& file : *list) save_contents(open_file(file).get(), copy / file.filename());
    }
    problem.task.build.drivers[id] = {copy};
  }
}

}  // namespace gavel
