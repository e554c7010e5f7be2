#include "runner/engine/check.hpp"

#include <algorithm>
#include <ostream>

#include "runner/base/encoding.hpp"
#include "runner/base/log.hpp"
#include "runner/base/paths.hpp"
#include "runner/engine/destination.hpp"
#include "runner/engine/prepare.hpp"
#include "runner/engine/solve.hpp"
#include "runner/judge/evidence/likeness.hpp"
#include "runner/judge/evidence/pictures.hpp"
#include "runner/judge/execute/foreign_text.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/model/data_text.hpp"
#include "runner/model/description.hpp"
#include "runner/report/earlier.hpp"

namespace gavel {
namespace {

constexpr Bytes kLargestImage = mib(64);

constexpr Bytes kLargestOutput = mib(4096);

// PowerShell saves what a program prints as UTF-16.
Fd open_text(const std::string& path) {
  Fd file = open_user_file(path, kLargestOutput);
  const std::string start = read_start(file.get(), Bytes{2});
  const bool wide = (start == "\xFF\xFE" || start == "\xFE\xFF") && size_of(file.get()) <= kLargestData;
  if (!wide) return file;
  const std::string bytes = read_whole(file.get());
  return sealed_file(from_windows_text(bytes).value_or(bytes));
}

void require_image_possible(const fs::path& image, const std::vector<fs::path>& read, const Problem& problem) {
  if (!problem.task.visualizer && problem.task.checking.checkers.empty()) {
    throw InputError("--image: " + problem.task.name + " has no output visualizer or checker that could draw one");
  }
  // A package keeps its own pictures in folders. Whether any other file is an earlier one shows once it is drawn.
  const fs::path folder = destination_of(image).parent_path();
  const bool is_packaged = lies_in(folder, problem.info.folder) && folder != resolved(problem.info.folder);
  require_destination({"image", image}, read, {&problem, 1}, [&](const fs::path&) { return !is_packaged; });
}

// Of several pictures, the first that is of the file's type.
void save_image(const fs::path& file, const Drawn& drawn, const Task& task) {
  if (drawn.pictures.empty() && !drawn.fault.empty()) throw JudgeError("--image: " + drawn.fault);
  if (drawn.pictures.empty()) throw InputError("--image: " + task.name + " drew no picture of this answer");
  if (!drawn.fault.empty()) log_warning(drawn.fault);
  const auto type_of = [](const fs::path& name) { return to_lower(name.extension().native()); };
  auto picture =
      std::ranges::find(drawn.pictures, type_of(file), [&](const Picture& one) { return type_of(one.name); });
  if (picture == drawn.pictures.end()) {
    picture = drawn.pictures.begin();
    if (file.has_extension()) log_warning(file.string() + ": the picture is a " + type_of(picture->name) + " file");
  }
  require_replaceable(file, "image", [&](const fs::path& old) { return is_drawn_like(old, picture->bytes); });
  write_report(file, [&](std::ostream& out) { out << picture->bytes; });
}

Fd find_answer(const ProblemExecutor& executor, const TestCase& test, const UserInput& input) {
  const Task& task = executor.task;
  if (!test.answer.empty()) return open_file(test.answer);
  if (needs_no_answer(task)) return sealed_file("");
  if (task.is<OutputOnly>())
    throw InputError(input.name + ": not an input of " + task.name + " whose answer it has: give --answer FILE");
  if (!executor.problem.authoring.reference)
    throw InputError(task.name + " has no reference solution to make the answer with: give --answer FILE");
  const ReferenceAnswer answer = answer_to(executor, input);
  if (answer.kind == ReferenceAnswer::Kind::no_answer) throw InputError(input.name + ": " + answer.text);
  return sealed_file(answer.text);
}

// As in grading, an output is right if it is so in any likely encoding. Leaves the texts that passed in the arguments.
CheckResult judge_in_likely_encodings(const ProblemExecutor& executor, OpenTest& test, Fd& output,
                                      const fs::path& feedback) {
  CheckResult result = right_or_wrong(executor, test, output.get(), feedback);
  if (result.verdict != Verdict::WA || runner_of(executor.task).takes_outputs || size_of(output.get()) > kLargestData)
    return result;
  const std::string printed = read_whole(output.get());
  const std::string answer = read_whole(test.answer.get());
  ForeignText got;
  ForeignText wanted;
  got.add("the output", printed);
  wanted.add("the answer", answer);
  std::set<std::string> encodings = got.other_encodings;
  encodings.insert(wanted.other_encodings.begin(), wanted.other_encodings.end());
  for (const std::string& encoding : encodings) {
    OpenTest reread{test.settings, duplicate(test.input.get()), sealed_file(decode_text(answer, encoding).text)};
    Fd text = sealed_file(decode_text(printed, encoding).text);
    if (right_or_wrong(executor, reread, text.get()).verdict != Verdict::AC) continue;
    test.answer = std::move(reread.answer);
    output = std::move(text);
    return right_or_wrong(executor, test, output.get(), feedback);
  }
  if (const auto doubt = possible_misreading(got, wanted)) throw JudgeError(*doubt + "; save it as UTF-8");
  return result;
}

bool is_reordered_answer(const OpenTest& test, int output) {
  if (std::max(size_of(output), size_of(test.answer.get())) > mib(1)) return false;
  const std::optional<Likeness> like = find_likeness(read_whole(output), read_whole(test.answer.get()), "");
  return like && like->is_reordering();
}

// A .ctd file is as strict about blanks as about values, so it only warns.
void require_described(const Problem& problem, const UserInput& input, bool spares_judge) {
  for (const auto& description : problem.authoring.descriptions) {
    if (spares_judge && is_judged_by_description(problem.task) && problem.authoring.subtask.empty() &&
        description->source == problem.task.checking.description)
      continue;
    const bool is_spec = description->kind == InputDescription::Kind::spec;
    const std::optional<std::string> fault =
        description->fault_in(input.text, Blanks::loose, is_spec ? problem.authoring.subtask : "");
    if (fault && is_spec) throw InputError(input.name + ": not a valid input: " + *fault);
    if (fault) log_warning(input.name + ": not a valid input: " + *fault);
  }
}

}  // namespace

CheckedOutput check(const CheckRequest& request, Observer& observer) {
  const std::vector<fs::path> files{request.input, request.output, request.answer};
  if (std::ranges::count(files, "-") > 1) throw InputError("only one file can be '-', as there is one stdin");
  std::vector<fs::path> read = request.problem.files();
  read.insert(read.end(), files.begin(), files.end());
  read.push_back(request.engine.languages);

  const Problem opened = open_problem(request.problem);
  if (!opened.task.is<OutputOnly>()) require_one_output(opened, "check");
  const bool draws = !request.image.empty();
  if (draws) require_image_possible(request.image, read, opened);
  const UserInput input = read_user_input(request.input);
  Fd output = open_text(request.output);
  Fd answer = request.answer.empty() ? Fd() : open_text(request.answer);

  const Engine engine(request.engine.with_at_most(1), {&opened, 1}, read, observer);
  const ReadyProblem problem = prepare(engine, opened, kOnlyPrograms);
  const ProblemExecutor executor = engine.runtime().executor(*problem);
  const TestCase settings = test_with_input(*problem, input.text);
  // The description that judges reads the input itself, but the reference must not be given a bad one.
  require_described(*problem, input, answer || !settings.answer.empty());
  OpenTest test{settings, sealed_file(input.text), answer ? std::move(answer) : find_answer(executor, settings, input)};

  const TempFolder feedback;
  CheckedOutput checked{judge_in_likely_encodings(executor, test, output, draws ? feedback.path() : fs::path())};
  if (checked.result.bad_input) throw InputError(input.name + ": " + checked.result.detail);
  if (checked.result.verdict == Verdict::JE) {
    blame_input_if_invalid(executor, input);
    throw JudgeError(checked.result.message);
  }
  if (checked.result.verdict == Verdict::WA && uses_default_comparison(problem->task) &&
      is_reordered_answer(test, output.get()))
    checked.result.detail = "Only the order differs, and " + std::string(kCheckerAdvice) + ".";
  if (!draws) return checked;
  const Drawn drawn = draw_pictures(executor, test, output.get(), feedback.path(), kLargestImage);
  checked.failure.catch_from([&] { save_image(request.image, drawn, problem->task); });
  return checked;
}

}  // namespace gavel
