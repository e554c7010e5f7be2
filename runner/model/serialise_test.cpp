#include "runner/model/serialise.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/temp_folder.hpp"

namespace gavel {
namespace {

using Change = std::function<void(Task&)>;

class Tasks : public ::testing::Test {
 protected:
  fs::path file(const std::string& name, std::string_view content) const {
    write_file(folder_.path() / name, content);
    return folder_.path() / name;
  }

  Task two_tests() const {
    return {.name = "sum",
            .limits = {.time = Seconds(1)},
            .tests = {{"1", file("1.in", "1"), file("1.ans", "2")}, {"2", file("2.in", "2"), file("2.ans", "4")}},
            .groups = {pass_fail_group({0, 1})}};
  }

  // The tests that would be run again.
  std::string rerun_after(const Change& change) const {
    Task task = two_tests();
    const auto key = [&](std::size_t test) { return hash_of_rules(task) + hash_of_test(task, test); };
    const std::vector<std::string> before{key(0), key(1)};
    change(task);
    return std::string(key(0) == before[0] ? "" : "1") + (key(1) == before[1] ? "" : "2");
  }

  TempFolder folder_;
};

TEST_F(Tasks, ComeBackWholeFromTheirBytes) {
  Task task = two_tests();
  task.name = std::string("\xff\0", 2);
  task.type = Communication{.manager = {.path = "manager.cpp"}, .processes = 2};
  task.groups.emplace_back();
  task.scoring.max_score.reset();
  task.build.constants = {{"a", "b"}};
  const std::string bytes = serialise(task);

  const Task read = deserialise_task(bytes);
  EXPECT_EQ(read.name, task.name);
  EXPECT_EQ(processes_of(read), 2);
  EXPECT_EQ(read.groups.at(1).max_score, HUGE_VAL);
  EXPECT_EQ(read.scoring.max_score, std::nullopt);
  EXPECT_EQ(serialise(read), bytes);
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THROW(deserialise_task(bytes.substr(0, size)), JudgeError);
}

TEST_F(Tasks, OfAnUnknownTypeAreRefused) {
  std::string bytes = serialise({});
  const std::string other = serialise({.type = OutputOnly()});
  *std::ranges::mismatch(bytes, other).in1 = std::variant_size_v<TaskType>;
  EXPECT_THROW(deserialise_task(bytes), JudgeError);
}

TEST_F(Tasks, ShowEveryPathThatTheyHold) {
  Task task{.type = Interactive{{.path = "interactor", .extra_files = {"header"}}},
            .tests = {{.input = "input", .expected_files = "expected"}},
            .scoring = {.grader = ProgramSpec{.binary = "grader"}},
            .build = {.drivers = {{"c", {"driver"}}}}};
  std::vector<std::string> paths;
  for_each_path(task, [&](const fs::path& path) { paths.push_back(path); });
  EXPECT_THAT(paths, ::testing::UnorderedElementsAre("interactor", "header", "input", "expected", "grader", "driver"));
}

TEST_F(Tasks, AChangeRerunsOnlyTheTestsThatItConcerns) {
  EXPECT_EQ(rerun_after([](Task& task) { task.limits.time = Seconds(2); }), "12");
  EXPECT_EQ(rerun_after([](Task& task) { task.checking.may_score_rejection = true; }), "12");
  EXPECT_EQ(rerun_after([](Task& task) { task.type = MultiPass(); }), "12");
  EXPECT_EQ(rerun_after([](Task& task) { task.tests[1].arguments = {"-v"}; }), "2");
  EXPECT_EQ(rerun_after([&](Task&) { file("1.ans", "3"); }), "1");

  EXPECT_EQ(rerun_after([&](Task& task) { task.tests[0].input = file("moved.in", "1"); }), "");
  EXPECT_EQ(rerun_after([](Task& task) { task.name = task.tests[0].name = "renamed"; }), "");
  EXPECT_EQ(rerun_after([](Task& task) { task.tests[0].shared = true; }), "");
  EXPECT_EQ(rerun_after([](Task& task) { task.groups[0].stop_on_reject = false; }), "");
  EXPECT_EQ(rerun_after([](Task& task) { task.tests.push_back(task.tests[0]); }), "");
}

}  // namespace
}  // namespace gavel
