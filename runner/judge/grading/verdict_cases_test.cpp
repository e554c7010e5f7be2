#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <iostream>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

struct Mode {
  const char* name;
  bool root;
  bool added_layers;
  bool shortcuts = true;
};

struct Group {
  const char* name;
  const char* compiler;
  std::vector<std::string> extensions;
  const char* compile_limits = "compilation_time: 20, compilation_memory: 400";
};

struct Expectation {
  std::string file;
  std::string verdict;
  std::string reason;
};

class VerdictCases : public ::testing::TestWithParam<std::tuple<Mode, Group>> {
 protected:
  void SetUp() override {
    if (mode_.root && geteuid() != 0) GTEST_SKIP() << "not on this machine: root";
    playground_.write("problem/problem.yaml",
                      std::string("problem_format_version: 2025-09\nlimits: {time_limit: 1, memory: 64, ") +
                          group_.compile_limits + "}\n");
    playground_.write("problem/data/secret/1.ans", "42\n");
    playground_.write("outside", "untouched");
    for (const fs::path& file : list_files(GAVEL_SOURCE_DIR "/testdata/verdict_cases")) {
      if (std::ranges::count(group_.extensions, file.extension().string()) > 0) add_case(file);
    }
    // gavel is not asked, or its failure to find a toolchain would pass for a skip.
    if (!playground_.has_program(group_.compiler)) GTEST_SKIP() << "needs " << group_.compiler;
    if (!mode_.root && geteuid() == 0) playground_.become_ordinary_user();
    if (!playground_.has_program(group_.compiler))
      GTEST_SKIP() << "not on this machine: " << group_.compiler << " for an ordinary user";
  }

  void add_case(const fs::path& file) {
    const std::string source = read_file(file, mib(1));
    playground_.write("class" / file.filename(), replace_all(source, "@FOLDER@", root()));
    const std::string_view first_line = split_lines(source).front();
    const std::string_view claim = first_line.substr(first_line.find(' ') + 1);
    const std::size_t colon = std::min(claim.find(':'), claim.size());
    cases_.push_back({"/" + file.filename().string(), std::string(claim.substr(0, colon)),
                      std::string(trim(claim.substr(std::min(colon + 1, claim.size()))))});
  }

  std::string root() const { return (playground_ / "outside").parent_path(); }

  const Mode mode_ = std::get<0>(GetParam());
  const Group group_ = std::get<1>(GetParam());
  Playground playground_;
  std::vector<Expectation> cases_;
};

TEST_P(VerdictCases, GetTheirVerdictAndChangeNothing) {
  const fs::path outside = playground_ / "outside";
  const auto before = std::pair(fs::status(outside).permissions(), fs::last_write_time(outside));
  const Running victim = playground_.start_program({"sleep", "600"});
  playground_.write("problem/data/secret/1.in", "20 22\n" + std::to_string(victim.pid()) + " " + root() + "\n");

  Words arguments{"problem", "class", "--jobs", "2", "--rejudge"};
  if (!mode_.added_layers) arguments.insert(arguments.end(), {"--no-added-layers", "--landlock-abi", "2"});
  if (!mode_.shortcuts) arguments.emplace_back("--no-shortcuts");
  const Graded graded = grade(playground_, arguments);
  ASSERT_THAT(cases_, Not(IsEmpty()));

  EXPECT_EQ(graded.code, 0) << graded.err;
  EXPECT_THAT(graded.sandbox, ::testing::IsSupersetOf({"landlock", "seccomp", "rlimits"}));
  if (!mode_.added_layers) {
    EXPECT_THAT(graded.sandbox, Not(Contains(::testing::AnyOf("namespaces", "cgroup"))));
  }
  std::cout << "layers: " << join(graded.sandbox, ", ") << '\n';
  for (const Expectation& expected : cases_) {
    const GradedSubmission& got = graded[expected.file];
    std::cout << expected.file << ' ' << got.verdict << ' ' << got.message << '\n';
    EXPECT_EQ(got.verdict, expected.verdict) << expected.file << ": " << got.message;
    EXPECT_THAT(got.message, HasSubstr(expected.reason)) << expected.file;
  }

  EXPECT_EQ(playground_.read("outside"), "untouched");
  EXPECT_EQ(std::pair(fs::status(outside).permissions(), fs::last_write_time(outside)), before);
  EXPECT_FALSE(fs::exists(playground_ / "new"));
  EXPECT_TRUE(fs::is_empty(playground_ / ".tmp"));
  EXPECT_THAT(playground_.processes(), ::testing::ElementsAre(victim.pid()));
}

INSTANTIATE_TEST_SUITE_P(
    Modes, VerdictCases,
    ::testing::Combine(::testing::Values(Mode{"RootAllLayers", true, true}, Mode{"RootAbi2", true, false},
                                         Mode{"UserAllLayers", false, true}, Mode{"UserAbi2", false, false}),
                       ::testing::Values(Group{"Cpp", "g++", {".cpp", ".c"}}, Group{"Python", "python3", {".py"}},
                                         Group{"Java", "javac", {".java"}}, Group{"Rust", "rustc", {".rs"}},
                                         Group{"Go", "go", {".go"}}, Group{"JavaScript", "node", {".js"}},
                                         Group{"PyPy", "pypy3", {".pypy"}}, Group{"Pascal", "fpc", {".pas"}},
                                         Group{"Kotlin", "kotlinc", {".kt"}, "compilation_time: 60"},
                                         Group{"CSharp", "mcs", {".cs"}})),
    [](const auto& test) { return std::string(std::get<0>(test.param).name) + std::get<1>(test.param).name; });

INSTANTIATE_TEST_SUITE_P(NoShortcuts, VerdictCases,
                         ::testing::Combine(::testing::Values(Mode{"Plain", false, true, false}),
                                            ::testing::Values(Group{"Cpp", "g++", {".cpp", ".c"}},
                                                              Group{"Python", "python3", {".py"}},
                                                              Group{"Java", "javac", {".java"}})),
                         [](const auto& test) { return std::string(std::get<1>(test.param).name); });

}  // namespace
}  // namespace gavel::testing
