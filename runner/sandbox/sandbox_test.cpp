#include "runner/sandbox/sandbox.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sys/xattr.h>

#include <csignal>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/sandbox/cgroup_home.hpp"
#include "runner/testing/playground.hpp"

namespace gavel {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

Command shell_command(const std::string& script) {
  return {.arguments = {"/bin/sh", "-c", script},
          .environment = {"PATH=/usr/bin:/bin"},
          .folder = "/",
          .profile = Profile::tool,
          .limits = {Seconds(10), Seconds(20), mib(64), mib(1), mib(4)},
          .readable = {"/usr", "/bin", "/lib", "/lib64"}};
}

// The tool profile, with all layers and with the fewest. Submissions have testdata/verdict_cases.
class ToolRuns : public ::testing::TestWithParam<bool> {
 protected:
  Outcome shell(const std::string& script, const std::vector<std::string>& also_readable = {}) {
    Box& box = sandbox_.box();
    scratch_ = box.fresh_scratch();
    Command command = shell_command(script);
    command.environment.push_back("OUTSIDE=" + (playground_ / "").string());
    command.folder = command.writable = scratch_;
    command.readable.emplace_back("/dev/zero");
    command.readable.insert(command.readable.end(), also_readable.begin(), also_readable.end());
    return box.run(command);
  }

  testing::Playground playground_;
  fs::path scratch_;
  Sandbox sandbox_{{.added_layers = GetParam(),
                    .landlock_abi = GetParam() ? std::nullopt : std::optional(2),
                    .hidden = {playground_ / "usr/share/answers"}}};
};

TEST(CommandGroups, AreJoinedByPipes) {
  Sandbox sandbox({.group_size = 3});
  const std::vector<Outcome> outcomes = sandbox.box().run(
      CommandGroup{.commands = {shell_command("echo a; read -r x; echo $x >&2"), shell_command("read -r x; echo ${x}b"),
                                shell_command("read -r x; echo ${x}c; read -r more; exit 3")},
                   .pipes = {{0, 1}, {1, 2}, {2, 0}}});
  ASSERT_EQ(outcomes.size(), 3);
  EXPECT_EQ(outcomes[0].errors, "abc\n");
  EXPECT_TRUE(outcomes[2].exited_with(3));
  EXPECT_LT(outcomes[1].ended, outcomes[2].ended);
}

TEST(CommandGroups, OneEndMayBeHiddenAndMayCancelTheRest) {
  Sandbox sandbox({.group_size = 2});
  CommandGroup group{.commands = {shell_command("true"), shell_command("cat")}, .pipes = {{0, 1}}};
  EXPECT_TRUE(sandbox.box().run(group).at(1).exited_with(0));
  group.held_open = 0;
  group.on_end = [](std::size_t, const Outcome&) { return Seconds(0.2); };
  EXPECT_EQ(sandbox.box().run(group).at(1).stopped_by, Limit::cancelled);
  group.commands.push_back(shell_command("true"));
  EXPECT_THROW(sandbox.box().run(group), JudgeError);
}

TEST_P(ToolRuns, MayStartProcessesAndWriteInTheirScratchFolder) {
  const Outcome outcome = shell("mkdir d && echo 'echo hi' > d/s && mv d/s s && chmod +x s && touch s && ./s | tr h H");
  EXPECT_TRUE(outcome.exited_with(0));
  EXPECT_EQ(outcome.errors, "Hi\n");
}

TEST_P(ToolRuns, LeaveNoProcessBehind) {
  if (!shell("command -v setsid").exited_with(0)) GTEST_SKIP() << "needs the program setsid";
  const Outcome outcome = shell("(setsid sleep 60; exec sleep 60) & (sleep 60 &) ; sleep 0.2");
  EXPECT_THAT(outcome.errors, HasSubstr("setsid failed"));
  for (const auto& entry : fs::directory_iterator("/proc")) {
    std::error_code gone;
    EXPECT_NE(fs::read_symlink(entry.path() / "cwd", gone), scratch_) << entry.path();
  }
}

TEST_P(ToolRuns, MaySignalOnlyTheirOwnProcesses) {
  const testing::Running victim = playground_.start_program({"sleep", "60"});
  EXPECT_EQ(
      shell("sleep 60 & kill $! && echo own; kill " + std::to_string(victim.pid()) + " 2>/dev/null || echo not").errors,
      "own\nnot\n");
}

TEST_P(ToolRuns, ChangeNothingOutsideAndLeaveNoLinks) {
  const fs::path file = playground_ / playground_.write("file", "kept");
  const auto before = std::pair(fs::status(file).permissions(), fs::last_write_time(file));
  shell(
      R"(f=$OUTSIDE/file; echo x > "$f"; chmod 777 "$f"; touch "$f"; rm -f "$f"; ln "$f" hard; ln -s "$f" soft; mkfifo p)",
      {file});
  EXPECT_EQ(playground_.read("file"), "kept");
  EXPECT_EQ(std::pair(fs::status(file).permissions(), fs::last_write_time(file)), before);
  EXPECT_THAT(list_folder(scratch_), IsEmpty());
}

TEST_P(ToolRuns, CannotReadAHiddenFolderInsideAReadableOne) {
  playground_.write("usr/share/answers/1.ans", "secret");
  playground_.write("usr/share/other/file", "open");
  fs::create_directory_symlink("answers", playground_ / "usr/share/alias");
  EXPECT_EQ(
      shell(R"(cd "$OUTSIDE/usr/share"; cat answers/1.ans alias/1.ans other/file 2>/dev/null)", {playground_ / "usr"})
          .errors,
      "open");
}

TEST_P(ToolRuns, AreStoppedWhenTheirFolderOrTheirProcessesTogetherGrowTooLarge) {
  EXPECT_EQ(shell("for i in 1 2 3 4 5 6; do head -c 1000000 /dev/zero > $i; done; sleep 10").stopped_by, Limit::disk);
  const std::string nameless = "exec 3>a 4>b; rm a b; head -c 3000000 /dev/zero >&3; head -c 3000000 /dev/zero >&4";
  EXPECT_EQ(shell(nameless + "; sleep 10").stopped_by, Limit::disk);
  EXPECT_EQ(shell("for i in 1 2 3; do (head -c 25000000 /dev/zero; sleep 10) | tail -n 1 & done; wait").stopped_by,
            Limit::memory);
}

TEST_P(ToolRuns, TellAFailureOfTheSandboxFromOneOfTheProgram) {
  EXPECT_THROW(sandbox_.box().run({.arguments = {"/no/such/program"}, .folder = "/"}), JudgeError);
  EXPECT_TRUE(shell("exit 127").exited_with(127));
}

INSTANTIATE_TEST_SUITE_P(Modes, ToolRuns, ::testing::Bool(),
                         [](const auto& mode) { return mode.param ? "AllLayers" : "Abi2"; });

TEST(CgroupHome, IsFoundInEitherVersion) {
  constexpr const char* kMounts =
      "30 1 0:26 / /sys/fs/cgroup/unified rw shared:4 - cgroup2 cgroup2 rw\n"
      "31 1 0:27 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n"
      "32 1 0:28 /box /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n";
  const CgroupLocation first = locate_cgroup("memory", "0::/a\n3:cpu:/b\n4:memory:/box/job\n", kMounts);
  EXPECT_EQ(first.version, 1);
  EXPECT_EQ(first.folder, "/sys/fs/cgroup/memory/job");
  const CgroupLocation second = locate_cgroup("memory", "0::/user.slice/a:b.scope\n", kMounts);
  EXPECT_EQ(second.version, 2);
  EXPECT_EQ(second.folder, "/sys/fs/cgroup/unified/user.slice/a:b.scope");
  EXPECT_EQ(locate_cgroup("memory", "4:memory:/elsewhere\n", kMounts).version, 0);
}

TEST(CgroupHome, IsTakenFromSystemdOnlyIfDelegated) {
  const testing::Playground here;
  const std::string user = std::to_string(getuid());
  const fs::path no_systemd = here / "empty";
  const fs::path run = here / "run";
  here.write("run/systemd/system/x", "");
  here.write("run/user/" + user + "/systemd/transient/b.scope", "[Scope]\nDelegate=yes\n");
  EXPECT_TRUE(is_delegated(here / "box", no_systemd));
  EXPECT_FALSE(is_delegated(here / "box", run));
  EXPECT_FALSE(is_delegated(here / "a.service", no_systemd));
  EXPECT_TRUE(is_delegated(here / ("user@" + user + ".service/b.scope"), run));
  EXPECT_FALSE(is_delegated(here / "system.slice/b.scope", run));
  fs::create_directory(here / "a.service");
  if (setxattr((here / "a.service").c_str(), "user.delegate", "1", 1, 0) != 0)
    GTEST_SKIP() << "not on this machine: user xattrs";
  EXPECT_TRUE(is_delegated(here / "a.service", run));
}

// How gavel ends while a submission runs.
class Ending : public ::testing::TestWithParam<std::tuple<int, bool>> {};

TEST_P(Ending, TakesEveryChildAlong) {
  const auto [signal, added_layers] = GetParam();
  testing::Playground playground;
  testing::Words arguments{
      "grade",        testing::write_sum_problem(playground),
      "--time-limit", "60",
      "--rejudge",    playground.write("a.c", "#include <unistd.h>\nint main(void) { return sleep(60); }\n")};
  if (!added_layers) arguments.emplace_back("--no-added-layers");
  testing::Running gavel = playground.start(arguments);
  ASSERT_NE(playground.await_submission(), 0);
  kill(gavel.pid(), signal);
  EXPECT_EQ(gavel.wait().code, 128 + signal);
  if (signal == SIGKILL) {
    testing::eventually([&] { return playground.processes().empty(); });
    playground.gavel({"grade", "sum", playground.write("b.c", testing::kSumInC)});  // sweeps up what was left
  }
  EXPECT_THAT(playground.processes(), IsEmpty());
  EXPECT_THAT(list_folder(playground / ".tmp"), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Signals, Ending, ::testing::Combine(::testing::Values(SIGINT, SIGKILL), ::testing::Bool()));

}  // namespace
}  // namespace gavel
