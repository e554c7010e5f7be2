#include "runner/formats/suite/suite.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/plain/plain.hpp"
#include "runner/formats/suite/calls.hpp"
#include "runner/model/data_text.hpp"
#include "runner/program/source/harness.hpp"
#include "runner/program/source/outline.hpp"

namespace gavel {
namespace {

using Paths = std::vector<fs::path>;

bool is_named_one_of(const fs::path& name, std::string_view names) {
  return contains(names, " " + to_lower(name.native()) + " ");
}

// Empty for a file that holds no code of a suite's languages.
std::string suite_language_of(const fs::path& file) {
  if (file.extension() == ".py") return "python3";
  if (file.extension() == ".java") return "java";
  return is_header_name(file) || is_named_one_of(file.extension(), " .cpp .cc .cxx .c ") ? "cpp" : "";
}

bool lies_in_test_folder(const fs::path& file) {
  return std::ranges::any_of(file.parent_path(),
                             [](const fs::path& part) { return is_named_one_of(part, " test tests "); });
}

// Relative to the folder: those at its top, and in the subfolders that `is_wanted`.
Paths files_in(const fs::path& folder, const std::function<bool(const fs::path&)>& is_wanted) {
  Paths files;
  for (const fs::path& entry : package_entries(folder)) {
    if (is_folder(entry) && !is_wanted(entry.filename())) continue;
    for (const fs::path& file : is_folder(entry) ? list_files(entry) : Paths{entry}) {
      fs::path name = file.lexically_relative(folder);
      if (std::ranges::none_of(name, is_ignored_name)) files.push_back(std::move(name));
    }
  }
  return files;
}

bool holds_cases(const fs::path& file) {
  static const std::map<std::string, Arguments> kSigns{
      {"python3", {"def test"}}, {"java", {"junit"}}, {"cpp", {"gtest", "gmock", "catch.hpp", "catch2/", "TEST"}}};
  const auto signs = kSigns.find(suite_language_of(file));
  return signs != kSigns.end() && !is_header_name(file) && subject_of_test(file) && mentions_any(file, signs->second);
}

bool holds_calls(const fs::path& file) {
  return is_named_one_of(file.extension(), " .txt .doctest ") &&
         !to_lower(file.stem().native()).starts_with("readme") && mentions_any(file, {">>> "});
}

Paths find_test_files(const fs::path& folder, bool (*holds)(const fs::path&)) {
  Paths files = files_in(folder, [](const fs::path& name) { return is_named_one_of(name, " test tests src "); });
  std::erase_if(files, [&](const fs::path& file) { return !holds(folder / file); });
  return files;
}

// "two_fer", "two-fer" and "TwoFer" are one name.
std::string plain_name(std::string_view name) { return replace_all(replace_all(to_lower(name), "_", ""), "-", ""); }

// The machine's framework takes the place of a copy, and supplies the main function.
std::string with_installed_framework(std::string code) {
  static const RE2 catch_header(R"((#\s*include\s*)["<](?:[\w./]*/)?catch\.hpp[">])");
  static const RE2 catch_in_one(R"((#\s*include\s*)["<][\w./]*catch_amalgamated\.hpp[">])");
  static const RE2 quoted_header(R"re((#\s*include\s*)"((?:gtest|gmock|catch2)/[\w./-]+)")re");
  static const RE2 catch_main(R"(#\s*define\s+CATCH_CONFIG_MAIN\b)");
  RE2::GlobalReplace(&code, catch_header, R"(\1<catch2/catch.hpp>)");
  RE2::GlobalReplace(&code, catch_in_one, R"(\1<catch2/catch_all.hpp>)");
  RE2::GlobalReplace(&code, quoted_header, R"(\1<\2>)");
  RE2::GlobalReplace(&code, catch_main, "");
  return code;
}

// Gives each file of the folder its part: see docs/assignments.md.
class SuiteFiles {
 public:
  SuiteFiles(Problem& problem, std::string language, const Paths& test_files)
      : problem_(problem), language_(std::move(language)), own_(problem.info.new_storage()) {
    subjects_ = {plain_name(problem.task.name), "solution"};
    for (const fs::path& file : test_files) subjects_.insert(plain_name(subject_of_test(file).value_or(file.stem())));
    problem.task.build.drivers[language_] = {own_};
    problem.task.build.languages = {language_};
  }

  void add_own_code(const fs::path& name, const std::string& code) {
    put(own_ / name, code);
    code_ += code + "\n";
  }

  void sort(Suite& suite) {
    const auto is_for_code = [](const fs::path& name) {
      return is_named_one_of(name, " test tests src include starter ");
    };
    Paths others;
    for (const fs::path& file : files_in(problem_.info.folder, is_for_code)) {
      if (suite_language_of(file) == language_ && !take_code(file)) others.push_back(file);
    }
    give_used_code(others, suite);
    const auto may_hold_data = [&](const fs::path& name) {
      return is_for_code(name) || name == "lib" || is_used_by_suite(name / "", code_);
    };
    for (const fs::path& file : files_in(problem_.info.folder, may_hold_data)) {
      if (!suite_language_of(file).empty() || *file.begin() == "starter" || holds_calls(place_of(file))) continue;
      if (lies_in_test_folder(file) || is_used_by_suite(file, code_))
        put(own_ / file, read_file(place_of(file), kLargestProgram));
    }
  }

 private:
  static void put(const fs::path& file, std::string_view content) {
    fs::create_directories(file.parent_path());
    write_file(file, content);
  }

  fs::path place_of(const fs::path& file) const { return path_in_package(problem_, file, problem_.info.folder); }
  std::string read_code_of(const fs::path& file) const {
    return decode_source(read_file(place_of(file), kLargestProgram), "");
  }
  bool is_subject(const fs::path& file) const { return subjects_.contains(plain_name(file.stem().native())); }

  // Returns false for code that is given to the students, if it is used at all.
  bool take_code(const fs::path& file) {
    const bool is_starter = *file.begin() == "starter";
    const bool is_included = *file.begin() == "include";
    if (file.filename() == "catch.hpp" || file.stem() == "catch_amalgamated") return true;
    if (is_subject(file) && is_header_name(file)) return false;
    if (is_subject(file) && !is_included && !subject_of_test(file)) {
      if (!is_starter) problem_.authoring.beside_suite.push_back(place_of(file));
      used_.merge(words_of(read_code_of(file)));
      return true;
    }
    if (is_starter) return subject_of_test(file).has_value();
    if (!subject_of_test(file) && !lies_in_test_folder(file) && !is_included && file != "conftest.py") return false;
    const std::string code = language_ == "cpp" ? with_installed_framework(read_code_of(file)) : read_code_of(file);
    if (join(split_words(code), " ") != "#include <catch2/catch.hpp>" || is_header_name(file)) add_own_code(file, code);
    return true;
  }

  void give_used_code(Paths files, Suite& suite) {
    used_.merge(words_of(code_));
    const auto is_used = [&](const fs::path& file) { return used_.contains(file.stem()); };
    for (auto file = files.begin(); (file = std::ranges::find_if(files, is_used)) != files.end(); files.erase(file)) {
      if (suite.given.empty()) suite.given = problem_.info.new_storage();
      const bool is_starter = *file->begin() == "starter";
      const std::string code = read_code_of(*file);
      put(suite.given / (is_starter ? file->lexically_relative("starter") : *file), code);
      used_.merge(words_of(code));
      if (!is_starter && !is_subject(*file) && !is_within(*file, "src/main")) suite.unclaimed.push_back(*file);
    }
  }

  Problem& problem_;
  std::string language_;
  fs::path own_;
  std::string code_;                // of the suite's own files
  std::set<std::string> subjects_;  // the names of the files that students write
  std::set<std::string> used_;      // the words of all the code that is taken
};

// A call without a value is left for the model solution to answer.
void add_calls(Problem& problem, const fs::path& file, SuiteFiles& files) {
  const fs::path place = path_in_package(problem, file, problem.info.folder);
  const std::string saved = decode_source(read_file(place, kLargestProgram), "");
  const std::vector<Call> calls = parse_calls(from_windows_text(saved).value_or(saved), place);
  const std::string program = file.native() + ".py";
  files.add_own_code(program, calls_as_python(calls));
  const fs::path folder = problem.info.new_storage();
  std::size_t count = 0;
  for (const Call& call : calls) {
    if (call.expected.empty() && !call.asserts) {
      if (call.is_statement) continue;
      problem.authoring.pending.push_back({.test = problem.task.tests.size()});
    }
    const std::string number = std::to_string(++count);
    TestCase test{.name = fs::path(file).replace_extension() / number,
                  .input = folder / (number + ".py"),
                  .answer = folder / (number + ".ans"),
                  .arguments = {program + "::" + std::to_string(call.line)},
                  .shared = to_lower(file.filename().native()).starts_with("sample")};
    if (call.is_statement || trim(call.source).ends_with("# prints")) test.arguments.emplace_back(kCallPrints);
    write_file(test.input, call.source);
    write_file(test.answer, call.expected);
    problem.task.tests.push_back(std::move(test));
  }
}

}  // namespace

bool holds_suite(const fs::path& folder) {
  return !find_test_files(folder, holds_cases).empty() || !find_test_files(folder, holds_calls).empty();
}

bool is_suite(const fs::path& folder) {
  return holds_suite(folder) && !has_own_tests(folder) && !loads_as_plain(folder);
}

bool is_used_by_suite(const fs::path& file, std::string_view code) {
  if (is_named_one_of(file, " pytest.ini pyproject.toml setup.cfg tox.ini ")) return true;
  if (*file.begin() == "lib" && file.extension() == ".jar") return true;
  // The code may add a number to the name, as in "case1.txt".
  const std::string first = file.begin()->stem();
  const std::string start = first.substr(0, first.find_last_not_of("0123456789") + 1);
  const auto is_quoted = [&](const std::string& name) {
    return contains(code, '"' + name) || contains(code, '\'' + name) || contains(code, '/' + name);
  };
  if (file.has_parent_path()) return is_quoted(first + '/') || is_quoted(first + '"') || is_quoted(first + '\'');
  return is_quoted(file) || (start != first && !start.empty() && is_quoted(start));
}

void load_suite(Problem& problem) {
  Task& task = problem.task;
  const fs::path& folder = problem.info.folder;
  task.limits = {.time = Seconds(5), .memory = mib(512), .counts_stderr = false, .compile_time = Seconds(120)};
  task.io.may_write_files = true;
  const Paths cases = find_test_files(folder, holds_cases);
  const Paths calls = find_test_files(folder, holds_calls);
  if (cases.empty() && calls.empty())
    throw InputError(folder.string() + ": holds no suite, such as leap_test.py or LeapTest.java, and no list of calls");
  const std::string language = cases.empty() ? "python3" : suite_language_of(cases.front());
  for (const fs::path& file : cases) {
    if (suite_language_of(file) != language)
      throw InputError((folder / file).string() + ": is in another language than " + cases.front().string() +
                       "; give each suite a folder");
  }
  Suite suite{.framework = std::string(cases.empty() ? kCalls : "")};
  SuiteFiles files(problem, language, cases.empty() ? calls : cases);
  for (const fs::path& file : calls) {
    if (cases.empty()) {
      add_calls(problem, file, files);
    } else {
      problem.info.notes.push_back((folder / file).string() + ": its calls are skipped, as the folder holds a suite");
    }
  }
  files.sort(suite);
  task.type = std::move(suite);
  make_pass_fail(task);
}

}  // namespace gavel
