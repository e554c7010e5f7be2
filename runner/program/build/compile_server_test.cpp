// javac may be kept running, and that never decides anything.

#include <gmock/gmock.h>

#include <csignal>

#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

constexpr const char* kServerStarted = " GavelCompiler.java";
constexpr const char* kServerBuilt = "the compile server has built";
constexpr const char* kColdJavac = "/bin/javac ";
constexpr const char* kReadSum =
    "java.util.Scanner in = new java.util.Scanner(System.in); long sum = in.nextLong() + in.nextLong();";

class CompileServer : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!here_.has_program("javac")) GTEST_SKIP() << "needs Java";
    write_sum_problem(here_, "sum", 1);
  }

  // The playground's path makes it new to the shared cache.
  void add(const std::string& student, const std::string& statement = "System.out.println(sum);",
           const std::string& more = "") const {
    here_.write("class/" + student + "/sum/Main.java",
                std::string("class Main { public static void main(String[] words) throws Exception {") + kReadSum +
                    statement + "} }\n" + more + "// " + (here_ / student).string());
  }

  static Words grading(Words more = {}) {
    more.insert(more.begin(), {"grade", "sum", "class", "-v", "--jobs", "1", "--no-explain", "--json", "-"});
    return more;
  }

  Graded grade_class(const Words& more = {}) const { return read_graded(here_.gavel(grading(more))); }

  static const GradedSubmission& of(const Graded& graded, const std::string& student) {
    return graded[student + "/sum/Main.java"];
  }

  static long lines_with(const Finished& run, std::string_view words) {
    return std::ranges::count_if(split_lines(run.err), [&](std::string_view line) { return contains(line, words); });
  }

  // Waits until it has built a program, and returns its id.
  pid_t await_server(const Running& gavel) const {
    if (!eventually([&] { return contains(gavel.err(), kServerBuilt); })) return 0;
    for (const pid_t pid : here_.processes()) {
      std::error_code gone;
      const fs::path process = "/proc/" + std::to_string(pid);
      // Only its input is a pipe.
      if (fs::read_symlink(process / "exe", gone).filename() == "java" && fs::is_fifo(process / "fd/0", gone))
        return pid;
    }
    return 0;
  }

  Playground here_;
};

TEST_F(CompileServer, SuppliesOnlySuccessesAndKeepsStudentsApart) {
  add("a", "System.out.println(sum + Helper.MORE);", "class Helper { static final int MORE = 0; }");
  add("b", "System.out.println(sum + Helper.MORE);");
  add("c", "System.out.println(sum + Helper.MORE);", "class Helper { static final int MORE = 1; }");
  add("d");
  const Graded graded = grade_class();
  EXPECT_EQ(of(graded, "a").verdict, "AC");
  EXPECT_EQ(of(graded, "b").verdict, "CE");
  EXPECT_THAT(of(graded, "b").message, ::testing::HasSubstr("cannot find symbol"));
  EXPECT_EQ(of(graded, "c").verdict, "WA");
  EXPECT_EQ(of(graded, "d").verdict, "AC");
  EXPECT_EQ(lines_with(graded, kServerStarted), 1);
  EXPECT_EQ(lines_with(graded, kServerBuilt), 3);
}

TEST_F(CompileServer, GivesTheClassFilesOfAColdCompile) {
  const std::string print_own_class =
      "Runnable print = () -> System.out.println(\"x\" + sum); System.out.println(java.util.Arrays.hashCode("
      "Main.class.getResourceAsStream(\"Main.class\").readAllBytes()));";
  for (const char* student : {"a", "b", "c"}) add(student, print_own_class);
  const Graded served = grade_class();
  const Graded cold = grade_class({"--no-shortcuts"});
  EXPECT_EQ(lines_with(served, kServerBuilt), 3);
  EXPECT_EQ(lines_with(cold, kServerStarted), 0);
  EXPECT_EQ(of(served, "c").verdict, "WA");
  EXPECT_EQ(of(served, "c").message, of(cold, "c").message);
}

TEST_F(CompileServer, IsNotStartedForFewProgramsOrAChangedRow) {
  add("a");
  add("b");
  EXPECT_EQ(lines_with(grade_class(), kServerStarted), 0);

  for (const char* student : {"c", "d", "e"}) add(student);
  const Graded changed = grade_class({"--languages", here_.write("table.yaml", "java: {extra_time_s: 1}\n")});
  EXPECT_EQ(of(changed, "e").verdict, "AC");
  EXPECT_EQ(lines_with(changed, kServerStarted), 0);
}

TEST_F(CompileServer, LeavesOddBuildsToTheColdCompiler) {
  add("a");
  here_.write("class/a/sum/META-INF/services/com.sun.source.util.Plugin", "");
  // This is too deep for the server's stack alone.
  add("b", "System.out.println(sum" + replace_all(std::string(10000, '.'), ".", "+0") + ");");
  add("c");
  const Graded graded = grade_class({"--require-ac"});
  EXPECT_EQ(graded.code, 0) << graded.out;
  EXPECT_EQ(lines_with(graded, kServerStarted), 1);
  EXPECT_EQ(lines_with(graded, kServerBuilt), 0);
}

TEST_F(CompileServer, ItsDeathChangesNoVerdict) {
  add("a", "Thread.sleep(1000); System.out.println(sum);");
  add("b");
  add("c");
  Running gavel = here_.start(grading({"--require-ac"}));
  const pid_t server = await_server(gavel);
  ASSERT_NE(server, 0);
  kill(server, SIGKILL);
  const Finished run = gavel.wait();
  EXPECT_EQ(run.code, 0) << run;
  EXPECT_EQ(lines_with(run, kColdJavac), 2);
}

TEST_F(CompileServer, EndsWithGavel) {
  for (const int signal : {SIGINT, SIGKILL}) {
    for (const char* student : {"a", "b", "c"}) add(student, "Thread.sleep(60000 + " + std::to_string(signal) + ");");
    Running gavel = here_.start(grading());
    ASSERT_NE(await_server(gavel), 0);
    kill(gavel.pid(), signal);
    gavel.wait();
    EXPECT_TRUE(eventually([&] { return here_.processes().empty(); }));
  }
}

}  // namespace
}  // namespace gavel::testing
