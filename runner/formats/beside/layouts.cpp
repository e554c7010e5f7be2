#include "runner/formats/beside/layouts.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "runner/formats/beside/test_file.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/plain/plain_parts.hpp"

namespace gavel {
namespace {

// CPH names its file after a hash of the program's whole path, so a folder that has moved may hold several.
std::optional<fs::path> cph_file_of(const fs::path& program) {
  const fs::path folder = program.parent_path() / ".cph";
  if (!is_folder(folder)) return std::nullopt;
  const RE2 name(RE2::QuoteMeta("." + program.filename().string()) + "_[0-9a-f]{32}\\.prob", RE2::Latin1);
  std::vector<fs::path> files = list_folder(folder);
  std::erase_if(files, [&](const fs::path& file) { return !RE2::FullMatch(file.filename().native(), name); });
  if (files.empty()) return std::nullopt;
  return std::ranges::max(files, {}, [&](const fs::path& file) {
    std::error_code ignored;
    const bool is_current =
        fs::equivalent(parse_cph(read_file(file, kLargestTestFile), file).program, program, ignored);
    return std::pair(is_current, fs::last_write_time(file));
  });
}

class Neighbourhood {
 public:
  explicit Neighbourhood(const fs::path& program) : folder_(program.parent_path()), stem_(program.stem()) {
    for (const fs::path& file : files_in(folder_)) {
      if (has_source_extension(file) && file.stem() != stem_) others_.insert(file.stem());
    }
    if (const auto file = cph_file_of(program)) found_.test_files.push_back(*file);
    if (const fs::path file = folder_ / (stem_ + ".testcases"); is_file(file)) found_.test_files.push_back(file);
    for (const char* name : {"test", "tests", "testcases", "samples", ""}) {
      for (const fs::path& file : files_in(folder_ / name)) consider(file, *name != '\0');
      for (const fs::path& file : files_in(folder_ / name / stem_)) {
        if (*name != '\0' && file.extension() == ".in") named_.push_back(with_answer(file));
      }
    }
  }

  TestsBeside conclude() && {
    const bool has_editors = !found_.test_files.empty() || !competitest_.empty();
    if (has_editors && !others_.empty()) found_.doubtful = std::exchange(unnamed_, {});
    // Unless this program's tests bear its name, a name may be like another program's by chance.
    if (!has_editors && named_.empty()) found_.doubtful = foreign_;
    for (const auto* tests : {&competitest_, &unnamed_, &named_})
      found_.loose.insert(found_.loose.end(), tests->begin(), tests->end());
    std::size_t number = 1;
    do {
      found_.unused = names_for(std::to_string(number++));
    } while (fs::exists(found_.unused.input) || fs::exists(found_.unused.answer));
    return std::move(found_);
  }

 private:
  static std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    if (!is_folder(folder / ".")) return files;
    for (const fs::path& entry : list_folder(folder.empty() ? "." : folder)) {
      if (is_file(entry) && !is_ignored_name(entry)) files.push_back(folder / entry.filename());
    }
    return files;
  }

  static LooseTest with_answer(const fs::path& input) {
    const fs::path answer = fs::path(input).replace_extension(".ans");
    return {input, is_file(answer) ? answer : fs::path(input).replace_extension(".out")};
  }

  // As "b" is to "b", "b2", "B_2" and "b-large", but not to "big".
  static bool names(const std::string& stem, const std::string& test) {
    if (!to_lower(test).starts_with(to_lower(stem))) return false;
    const char next = test[stem.size()];
    return next == '\0' || contains("._- ", {&next, 1}) || (is_digit(next) && !is_digit(stem.back()));
  }

  void consider(const fs::path& file, bool is_in_test_folder) {
    static const RE2 of_competitest("(.+)_input([0-9]+)\\.txt", RE2::Latin1);
    static const RE2 of_cf_tool("in([0-9]+)\\.txt");
    const fs::path folder = file.parent_path();
    std::string owner;
    std::string number;
    if (RE2::FullMatch(file.filename().native(), of_competitest, &owner, &number)) {
      if (owner == stem_) competitest_.push_back({file, folder / (owner + "_output" + number + ".txt")});
    } else if (RE2::FullMatch(file.filename().native(), of_cf_tool, &number)) {
      unnamed_.push_back({file, folder / ("ans" + number + ".txt")});
    } else if (file.extension() == ".in") {
      consider_dot_in(file, is_in_test_folder);
    }
  }

  void consider_dot_in(const fs::path& file, bool is_in_test_folder) {
    static const RE2 of_lettered_problem("[A-Za-z][-_. ][0-9]+");
    static const RE2 of_own_making("(?i)(my|mine|custom|in|input)[-_]?[0-9]*");
    const std::string name = file.stem();
    const bool is_own = names(stem_, name);
    const bool is_usual = names_test_group(name) || name.starts_with("stress-");
    const bool is_anyones = is_usual || RE2::FullMatch(name, of_own_making);
    const auto claims_it = [&](const std::string& other) {
      // A test.cpp or a random.py is not why a test is named test1 or random-001.
      return names(other, name) && (is_own ? other.size() > stem_.size() : !is_usual || is_digit(other[0]));
    };
    const bool may_be_own = is_own || (is_in_test_folder ? !RE2::FullMatch(name, of_lettered_problem) : is_anyones);
    if (!may_be_own || std::ranges::any_of(others_, claims_it)) {
      foreign_.push_back(with_answer(file));
    } else if (is_own && !is_in_test_folder && to_lower(name) == to_lower(stem_)) {
      // The program itself, or a compiler, may have written the .out file.
      named_.push_back({file, fs::path(file).replace_extension(".ans")});
    } else {
      (is_own ? named_ : unnamed_).push_back(with_answer(file));
    }
  }

  LooseTest names_for(const std::string& number) const {
    if (!competitest_.empty()) {
      const fs::path folder = competitest_[0].input.parent_path();
      return {folder / (stem_ + "_input" + number + ".txt"), folder / (stem_ + "_output" + number + ".txt")};
    }
    // A compiled test.cpp may have taken the folder's name.
    const fs::path first_folder = is_file(folder_ / "test") ? folder_ : folder_ / "test";
    const fs::path folder = found_.loose.empty() ? first_folder : found_.loose[0].input.parent_path();
    if (!unnamed_.empty() && unnamed_[0].input.extension() == ".txt")
      return {folder / ("in" + number + ".txt"), folder / ("ans" + number + ".txt")};
    return with_answer(folder / ((unnamed_.empty() ? stem_ + "-" : "") + "stress-" + number + ".in"));
  }

  fs::path folder_;
  std::string stem_;
  std::set<std::string> others_;  // the stems of the other programs there
  std::vector<LooseTest> competitest_;
  std::vector<LooseTest> named_;    // after the program
  std::vector<LooseTest> unnamed_;  // after no program
  std::vector<LooseTest> foreign_;  // after another, as it seems
  TestsBeside found_;
};

}  // namespace

TestsBeside find_tests_beside(const fs::path& program) { return Neighbourhood(program).conclude(); }

}  // namespace gavel
