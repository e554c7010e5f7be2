#include "runner/engine/secrets.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "runner/model/rules/diagnostics.hpp"
#include "runner/model/standings.hpp"

namespace gavel {
namespace {

// A shorter line could be anyone's.
constexpr std::size_t kShortestQuote = 8;

// The names of the files that are the contestant's, as a compiler knows them.
std::set<fs::path> own_file_names(const SubmissionResult& result, const Task& task, const Languages& languages) {
  const Source source = solution_source(task, result.submission, languages).source;
  std::set<fs::path> names;
  for (const SourceFile& file : source.files) names.insert(fs::path(file.name).filename());
  for (const std::string& name : source.from_driver) names.erase(fs::path(name).filename());
  return names;
}

// Of a compiler's line about the problem's code: the error in it, without any value. Empty if it has none.
std::string error_without_values(const std::string& line) {
  static const RE2 linker(R"(((?:undefined reference to|multiple definition of) [`'][^']*'))");
  static const RE2 error(
      R"((\S[^:]*[:(][\d:,)]+ (?:fatal )?[Ee]rror[^:]*:|\S+\.go:[\d:]+|  (?:symbol|location|required|found|reason):|\w+Error:)(.*))");
  static const RE2 value(R"("(?:\\.|[^"\\])*"|'\\?.'|\b\d[\w.]*|(?:static assertion|static_assert|#error).*)");
  std::string start;
  std::string words;
  if (RE2::PartialMatch(line, linker, &words)) return words;
  if (!RE2::FullMatch(line, error, &start, &words)) return {};
  RE2::GlobalReplace(&words, value, "…");
  return start + words;
}

// All that is said of the contestant's own files, and only the errors in any others.
std::string log_for_student(const std::string& log, const std::set<fs::path>& own) {
  static const RE2 place(R"re(^(?:  File "([^"]+)", line |([^\s:][^:]*\.\w+)(?::|\(\d+,)))re");
  std::string text;
  bool is_own = false;
  for (const std::string& line : split(log, '\n')) {
    if (std::string script, file; RE2::PartialMatch(line, place, &script, &file))
      is_own = !file.starts_with('/') && own.contains(fs::path(script + file).filename()) && !contains(line, "[with ");
    const std::string kept = is_own ? line : error_without_values(line);
    if (!kept.empty() && (is_own || !text.ends_with(kept + "\n"))) text += kept + "\n";
  }
  return text;
}

class Secrets {
 public:
  explicit Secrets(const Task& task) : task_(task) {
    std::vector<fs::path> folders;
    folders.reserve(task.build.drivers.size() + 1);
    for (const auto& [language, driver] : task.build.drivers) folders.push_back(driver.folder);
    if (task.is<Suite>() && !task.as<Suite>()->given.empty()) folders.push_back(task.as<Suite>()->given);
    for (const fs::path& folder : folders) {
      for (const SourceFile& file : read_source_files(folder)) {
        if (!file.name.ends_with(".jar")) code_ += decode_source(file.content, "") + "\n";
      }
    }
  }

  void keep(SubmissionResult& result, const Languages& languages) const {
    for (TestResult& test : result.tests) test.shared ? hide_quotes(test, result.submission) : hide_values(test);
    if (const TestResult* test = verdicts_test(result) != nullptr ? verdicts_test(result) : deciding_test(result);
        test != nullptr && result.message.starts_with(test->name + ": ")) {
      result.public_message =
          test->name_for_contestant() + ": " + (test->shared ? test->message : public_reason(*test));
    }
    if (result.cause) result.cause->text = without_assertion(result.cause->text);
    if (result.compiler_log.empty()) return;
    result.public_log = log_for_student(result.compiler_log, own_file_names(result, task_, languages));
    const std::string error = first_compile_error(*result.public_log);
    if (result.verdict == Verdict::JE && !result.public_message.empty() && !error.empty())
      result.public_message += ": " + error;
    // gavel's own words for a build that passes a limit start so.
    if (result.verdict == Verdict::CE && !result.message.starts_with("the "))
      result.public_message = error.empty() ? "it does not compile with the problem's code" : error;
  }

 private:
  // A visible case of a suite may show its own assertions.
  std::string without_assertion(const std::string& text) const {
    static const RE2 assertion(
        R"((?:AssertionError: |failed assertion: |Assertion `)(.+?)(?:' failed\.| \(line \d+\)|$))");
    std::string words;
    const bool quotes = !task_.is<Suite>() && RE2::PartialMatch(text, assertion, &words) && contains(code_, words);
    return quotes ? replace_all(text, words, "…") : text;
  }

  // A traceback quotes each line that it passes through, and marks a place in it below.
  void hide_quotes(TestResult& test, const Submission& submission) const {
    test.message = without_assertion(test.message);
    if (!test.evidence) return;
    Evidence evidence = *test.evidence;
    evidence.errors.clear();
    bool is_quote = false;
    for (const std::string_view line : split_lines(test.evidence->errors)) {
      const auto has_it = [&](const SourceFile& file) {
        return !subject_of_test(file.name) && contains(file.content, trim(line));
      };
      if (line.find_first_not_of(" ^~") != line.npos)
        is_quote = trim(line).size() >= kShortestQuote && contains(code_, trim(line)) &&
                   std::ranges::none_of(submission.snapshot->files, has_it);
      if (!is_quote) evidence.errors += without_assertion(std::string(line)) + "\n";
    }
    test.evidence = std::make_shared<const Evidence>(std::move(evidence));
  }

  // The name of a parameterised case may hold its values. That of a function that it lacks tells nothing.
  void hide_values(TestResult& test) const {
    static const RE2 parameters(R"((?s)(?:([^\[]+)\[|((?:\w+/)?\w+\.\w+)/).*)");
    static const RE2 missing(
        R"((?:cannot import name|No module named|NameError: name|(?:module|type object) '[\w.]+' has no attribute|'[A-Z]\w*' object has no attribute) '([A-Za-z_]\w*)')");
    if (std::string plain, google;
        task_.is<Suite>() && !is_list_of_calls(task_) && RE2::FullMatch(test.name, parameters, &plain, &google))
      test.public_name = plain + google + " (test " + std::to_string(test.index + 1) + ")";
    std::string name;
    if (test.verdict != Verdict::RTE || contains(test.message, "'NoneType'") ||
        !RE2::PartialMatch(test.message, missing, &name))
      return;
    if (!find_word(code_, name).empty()) test.public_message = "'" + name + "' is not defined";
  }

  const Task& task_;
  std::string code_;
};

}  // namespace

void keep_secrets(Results& results, std::span<const ReadyProblem> problems, const Languages& languages) {
  for (const ReadyProblem& problem : problems) {
    if (problem->task.build.drivers.empty()) continue;
    const Secrets secrets(problem->task);
    for (SubmissionResult& result : results.submissions) {
      if (result.submission.problem == problem->task.name) secrets.keep(result, languages);
    }
  }
}

}  // namespace gavel
