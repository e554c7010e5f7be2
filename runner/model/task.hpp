#pragma once

#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runner/base/files.hpp"
#include "runner/base/text.hpp"

// All that decides a submission's result, whatever format it came from.
namespace gavel {

using Arguments = std::vector<std::string>;

// How a checker, interactor or validator is called, and how it gives its verdict.
enum class Convention {
  kattis,
  testlib,
  cms,
  lemon,
  hustoj,
  qduoj,
  dmoj,    // a Python file with a function check()
  either,  // a checker is tried out to see which it follows; an input validator may exit as Kattis's or testlib's do
};

// "kattis", "testlib" and so on; "auto" for `either`.
std::string_view to_text(Convention convention);
std::optional<Convention> parse_convention(std::string_view text);
// All those names.
std::vector<std::string> convention_names();

// What a problem's program is for.
enum class Role { checker, interactor, manager, grader, visualizer, validator, generator, shrinker, reference };
// "checker", "input validator".
std::string_view to_text(Role role);

// A program that comes with a problem.
struct ProgramSpec {
  fs::path path;  // a file or a folder
  std::string language;
  std::string entry;
  std::vector<fs::path> extra_files;  // put beside it for the build, such as testlib.h
  fs::path binary;                    // ready-built from exactly this source, or empty
  Convention convention = Convention::kattis;
  bool convention_is_forced = false;  // by the user, so the checker must still show that it can reject
  std::optional<int> bad_input_exit;  // by which a checker, interactor or reference says that the input is malformed
  std::optional<int> no_answer_exit;  // by which a reference says that no answer exists
  bool needs_answer = true;           // whether a checker reads the answer file
};

// What becomes of a score that a checker gives.
enum class CheckerScore { ignored, forbidden, optional, required };

struct TestCase {
  std::string name;
  fs::path input;
  fs::path answer;
  fs::path files;  // a folder to copy into the submission's working directory, or empty
  Arguments arguments;
  Arguments checker_arguments;
  Arguments visualizer_arguments;
  std::map<std::string, Arguments> validator_arguments;  // by validator's name; "" for all
  bool shared = false;                                   // contestants may see it
  double points = 0;                                     // for passing it
  double reject_points = 0;
  CheckerScore checker_score = CheckerScore::ignored;
  bool points_are_maximum = true;  // whether a checker's score may not exceed `points`
  bool pass_fail_only = false;  // its points are only the checker's scale, and an accepted output's score is not read
  std::optional<Seconds> time_limit;  // in place of the problem's
  std::optional<Bytes> memory_limit;
  bool answer_is_hint = false;  // the checker need not accept the answer file as an output
  fs::path expected_files;      // a folder of files that the submission must leave in its working directory, or empty
  bool ignores_stdout = false;  // only those are judged
  fs::path saved_answer;        // the file as its author saved it, if `answer` is a converted copy; else empty
  int exit_code = 0;            // with which the program must end
};

// Tests and smaller groups, with the rule that makes one verdict and score of theirs.
struct Group {
  struct Member {
    bool is_group = false;
    std::size_t index = 0;  // into Task::groups or Task::tests
  };
  enum class Scoring { all_or_nothing, sum, min, max, average };
  enum class Verdicts { first_error, worst_error, always_accept };

  std::string name;
  std::vector<Member> members;
  bool stop_on_reject = true;
  bool goes_on_with_points = false;     // a rejection that earns points does not stop it
  std::optional<double> stop_at_score;  // a member that earns this much is the last to be run
  bool is_gate = false;                 // if it is run and rejected, the groups that follow it in its parent are not
  bool rejected_scores_zero = false;
  Scoring scoring = Scoring::all_or_nothing;
  Verdicts verdicts = Verdicts::first_error;
  bool accept_if_any = false;
  bool only_last_counts = false;  // the samples before it are run, but not scored
  double min_score = -HUGE_VAL;
  double max_score = HUGE_VAL;
  std::vector<std::size_t> required;  // earlier groups that must be accepted, or this one is not run
  bool uses_grader = false;           // ScoreRules::grader takes the place of `scoring` and `verdicts`
  Arguments grader_arguments;
};

// How a limit differs for one language.
struct LimitChange {
  double factor = 1;
  std::optional<double> value;  // in seconds or MiB, for every test

  double applied_to(double usual) const { return value.value_or(factor * usual); }
};
// "3x" for a factor, or else a value. Nothing if it is neither.
std::optional<LimitChange> parse_limit_change(std::string_view text);

struct Limits {
  std::optional<Seconds> time;  // CPU time; a package may leave it to be derived
  Bytes memory = mib(2048);
  std::optional<Bytes> output;  // else 8 MiB, or twice the answer if that is more
  bool counts_stderr = true;    // as output
  std::map<std::string, LimitChange> time_by_language;
  std::map<std::string, LimitChange> memory_by_language;
  Bytes source = mib(4);
  Seconds compile_time{30};
  Bytes compile_memory = mib(2048);
  // For checkers and the package's other programs.
  Seconds tool_time{60};
  Bytes tool_memory = mib(2048);
  Bytes tool_output = mib(8);
};

// Files that are added to every solution in one language, such as the main program of a function-style task.
struct Driver {
  fs::path folder;
  bool starts_processes = false;  // then the solution may too, and all of them share its limits
  std::string solution_name;      // what a solution of one file is renamed to, or empty
  std::string entry;              // the file of the driver in which the program starts, or empty
};

// How a solution is run on a test. Each has a TaskRunner.
struct Batch {};
struct OutputOnly {};
struct MultiPass {
  int passes = 2;  // the most times that a solution is run on one test
};
struct Interactive {
  // A Kattis interactor gives the verdict itself. What a testlib one writes down goes on to the checkers.
  ProgramSpec interactor;
  int passes = 1;
};
struct Communication {
  // Talks to the processes of a solution through named pipes, and gives its verdict as a CMS checker does.
  ProgramSpec manager;
  std::size_t processes = 1;     // of the solution, which run at the same time and share its time limit
  bool opens_own_pipes = false;  // they get the pipes' names as arguments, and not as their stdin and stdout
};
// The driver is a unit-test suite, or a list of calls. Each test is a case of it, whose first argument is its id there.
struct Suite {
  std::string framework;  // its row in the language table; empty until the cases are listed
  std::string fault;      // why they could not be listed, if the machine is to blame. Every submission gets a JE.
  fs::path given;         // a folder of code, of which a solution gets the files that it lacks
  // Those files that may be the suite's own or the students' to write, so that a solution with another gets a JE.
  std::vector<std::string> unclaimed;
  bool is_public = false;  // all its cases are shared
};
inline constexpr std::string_view kCalls = "calls";  // the framework of a list of calls
// The second argument of a call that is to print its answer, even if that looks like a value to return.
inline constexpr std::string_view kCallPrints = "prints";
using TaskType = std::variant<Batch, OutputOnly, MultiPass, Interactive, Communication, Suite>;

// How an output is judged.
struct CheckRules {
  std::vector<ProgramSpec> checkers;  // all must accept
  // The source of a description that has an output block, or empty. It judges if there is no checker. With neither,
  // outputs are compared.
  std::string description;
  bool cross_checks = false;             // beside checkers, it judges too, and a disagreement is a JE
  Arguments arguments;                   // for an input that is not one of the tests
  bool forgives_byte_order_mark = true;  // at the start of an output that is compared
  bool sees_solution = false;            // the solution's files are in the checker's working directory
  // What a testlib checker's "points" are for a right output, if its own scale is not that of the tests' points.
  std::optional<double> full_points;
  // If neither gives a scale, the points that the checker gives the jury's answer do. Without that, points up to 1 are
  // a share, and more are a percentage.
  bool learns_full_points = true;
  bool whole_points = false;         // a share of a test's points is rounded down
  bool may_score_rejection = false;  // a checker may write a score for an output that it rejects, to no effect
};

struct ScoreRules {
  bool is_scored = false;  // and not pass-fail
  bool lower_is_better = false;
  std::optional<double> max_score = 100;
  std::optional<ProgramSpec> grader;
};

// Whether a solution runs on a terminal, where its input is typed as it waits for it, and what is judged then.
enum class Prompts { none, ignored, transcript };
// As --dialogue takes them, in that order.
inline constexpr std::array<std::string_view, 3> kDialogueNames{"none", "ignore-prompts", "transcript"};
std::string_view to_text(Prompts prompts);
// Throws an InputError that starts with `where` for any other word.
Prompts parse_dialogue(std::string_view text, const std::string& where);

// Where a solution reads and writes.
struct IoRules {
  // If not empty, it uses files of these names in place of stdin and stdout.
  std::string input_file;
  std::string output_file;
  bool allows_stdio = false;  // it may use stdin and stdout all the same
  bool may_write_files = false;
  Prompts prompts = Prompts::none;
  bool ignores_exit_code = false;
};

// What goes into the Source of a program, besides its own files.
struct BuildRules {
  std::vector<std::string> languages;     // those allowed; empty for all
  std::map<std::string, Driver> drivers;  // by language id, or "default" for the others
  Substitutions constants;                // for {{name}} in the package's programs
  std::string standard;  // of C or C++, such as "c++17"; empty: the usual one, or an older one if only that compiles
  std::string judge_macro = "ONLINE_JUDGE";  // defined for every program, where the language has macros; or empty
  std::string command;                       // a shell line that builds a C or C++ submission, or empty
};

// The source of a description of the input.
struct InputForm {
  bool is_checktestdata = false;
  std::string source;
};

// The cluster's message and the cache's keys are both made from the whole of this value: see serialise.hpp.
struct Task {
  std::string name;
  TaskType type;
  Limits limits;
  std::vector<TestCase> tests;  // in the order in which they are judged
  std::vector<Group> groups;    // the first holds all the others
  CheckRules checking;
  ScoreRules scoring;
  IoRules io;
  BuildRules build;
  bool sanitizes = false;  // a run that passes is repeated with sanitizers, and undefined behaviour makes it an RTE
  // These two only show a failure.
  std::optional<ProgramSpec> visualizer;
  std::optional<InputForm> input_form;

  // Null if it is of another type.
  template <typename Type>
  const Type* as() const {
    return std::get_if<Type>(&type);
  }
  template <typename Type>
  bool is() const {
    return std::holds_alternative<Type>(type);
  }
};

// Null if it has none.
const ProgramSpec* interactor_of(const Task& task);
// The most times that a solution is run on one test.
int passes_of(const Task& task);
// Those of a solution that run at the same time.
std::size_t processes_of(const Task& task);

// Its programs, in the order of Role.
void for_each_program(Task& task, const std::function<void(Role, ProgramSpec&)>& visit);
void for_each_program(const Task& task, const std::function<void(Role, const ProgramSpec&)>& visit);

// Whether a result may depend on a task's program of this role.
inline bool decides_results(Role role) { return role != Role::visualizer; }

// A group that gives 100 if all these tests pass.
Group pass_fail_group(const std::vector<std::size_t>& tests);

// Replaces the groups by one such group of all the tests. Each test keeps the scale on which its checker judges it.
void ignore_scores(Task& task);

// The same, for a loader whose tests have no points, and so no such scale.
void make_pass_fail(Task& task);

// The indices of all its tests.
std::vector<std::size_t> every_test(const Task& task);

// Their names.
std::vector<std::string> test_names(const Task& task);

// Makes the problem's limits the greatest of its tests', and leaves a test its own only where that is less.
void settle_test_limits(Task& task);

// Whether its files exist, which those of a pending test do not.
bool is_made(const TestCase& test);

// The most that the group's rule can give; infinite if a checker or a grader decides that.
double best_score(const Task& task, const Group& group);

// Whether a program or a description judges each output.
inline bool has_checker(const Task& task) {
  return !task.checking.checkers.empty() || !task.checking.description.empty();
}

inline bool is_judged_by_description(const Task& task) { return has_checker(task) && task.checking.checkers.empty(); }

// Whether outputs are compared token by token, and nothing of the problem's own judges them.
inline bool uses_default_comparison(const Task& task) {
  return !has_checker(task) && !task.is<Interactive>() && !task.is<Communication>() && !task.is<Suite>();
}

inline bool is_list_of_calls(const Task& task) { return task.is<Suite>() && task.as<Suite>()->framework == kCalls; }

// What to say where such a comparison has rejected what looks like another right answer.
inline constexpr std::string_view kCheckerAdvice =
    "outputs were compared as text; if several answers are right, describe them in an 'output:' block of input.spec "
    "or --spec, or give a --checker";

// For every test.
void set_checker_arguments(Task& task, const Arguments& arguments);

// What the user gives in place of a checker or an interactor, to say that the problem has none.
inline constexpr std::string_view kNoProgram = "none";

}  // namespace gavel
