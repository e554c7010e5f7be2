#include "runner/explain/hints.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/source_files.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/explain/io_calls.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/model/comparison.hpp"

namespace gavel {
namespace {

using Words = std::initializer_list<std::string_view>;

constexpr std::size_t kQuotedColumns = 40;

struct Rejected {
  const SubmissionResult& result;
  const Task& task;
  std::string source;  // all its files, as UTF-8
  Code code;
};

std::string_view first_in(std::string_view text, Words parts) {
  const auto* found = std::ranges::find_if(parts, [&](std::string_view part) { return contains(text, part); });
  return found == parts.end() ? "" : *found;
}

std::string not_code_hint(const Rejected& rejected) {
  const std::string_view source = rejected.source;
  if (trim(source).empty()) return "the file is empty; it may not have been saved before it was handed in";
  if ((source.starts_with("PK\3\4") && contains(source, "word/")) || source.starts_with("\xD0\xCF\x11\xE0") ||
      source.starts_with("{\\rtf")) {
    return "this is a Word or rich-text file that was renamed; hand in the code as plain text";
  }
  if (source.starts_with("\177ELF") || (source.starts_with("MZ") && contains(source, "DOS mode")))
    return "this is a compiled program that was renamed; hand in its source";
  return source.starts_with("PK\3\4") ? "this is a zip archive that was renamed; hand in the source itself" : "";
}

// From the first error alone, since later ones often only follow from it.
std::string compile_hint(const Rejected& rejected) {
  const std::string error = to_lower(rejected.result.message);
  if (!first_in(error, {"no such file", "file not found"}).empty()) {
    for (const std::string header : {"windows.h", "conio.h", "io.h", "direct.h", "process.h", "tchar.h", "dos.h",
                                     "intrin.h", "crtdbg.h", "graphics.h", "stdafx.h", "pch.h"}) {
      if (contains(error, " " + header + ":") || contains(error, "'" + header + "'"))
        return header + " is a Windows-only header, and programs are built on Linux; remove it and what needs it";
    }
    if (contains(error, "\\")) return "write the path in #include with / in place of \\, which works only on Windows";
  }
  if (!first_in(error, {"not declared", "undefined reference", "does not name a type", "unknown type name",
                        "implicit declaration", "undeclared"})
           .empty()) {
    const std::set<std::string> words = words_of(replace_all(replace_all(error, "‘", " "), "’", " "));
    for (const std::string name : {"scanf_s", "printf_s", "gets_s", "sscanf_s", "sprintf_s", "strcpy_s", "strcat_s",
                                   "fopen_s", "freopen_s", "__int64", "_getch", "getch", "itoa", "strrev"}) {
      if (words.contains(name)) return name + " exists only on Windows, and programs are built on Linux";
    }
    if (words.contains("gets")) return "gets is no longer part of the language; use fgets or std::getline";
    if (contains(error, "`main'")) return "the program has no main function";
  }
  if (contains(error, "main") && contains(error, "must return")) return "write int main, not void main";
  const std::string_view mark = first_in(rejected.code.bare, {"；", "，", "（", "）", "：", "“", "”", "‘", "’", "　"});
  if (!mark.empty()) return fmt::format("the code holds the character '{}'; type punctuation in plain ASCII", mark);
  return {};
}

bool judges_only_part(const Task& task) {
  const auto writes_files = [](const TestCase& test) { return !test.expected_files.empty(); };
  return std::ranges::any_of(task.tests, writes_files) ||
         (uses_default_comparison(task) && parse_comparison(task.checking.arguments).picks());
}

std::string file_hint(const Rejected& rejected) {
  const Task& task = rejected.task;
  if (task.is<Communication>() && task.as<Communication>()->opens_own_pipes) return {};
  const FileUse use = find_file_use(rejected.code);
  if (task.io.allows_stdio && !use.opens_any) return {};
  if (task.io.output_file.empty()) {
    if (use.names.empty() || task.io.may_write_files || !task.tests.front().files.empty()) return {};
    return fmt::format(
        "the program opens \"{}\" with {}, but this problem uses standard input and output; remove "
        "that (a contest with files is graded with --file-io)",
        excerpt(use.names[0], kQuotedColumns), use.function);
  }
  if (task.io.input_file.empty()) return {};
  const std::string rule = fmt::format("must read {} and write {}", task.io.input_file, task.io.output_file);
  if (!use.opens_any) return "the program opens no file, but " + rule + "; is freopen missing or commented out?";
  const auto opens = [&](const std::string& name) {
    return contains(rejected.code.text, name + '"') || contains(rejected.code.text, name + '\'');
  };
  const auto wrong = std::ranges::find_if(use.names, [&](const std::string& name) {
    return fs::path(name).lexically_normal() != task.io.input_file &&
           fs::path(name).lexically_normal() != task.io.output_file;
  });
  const bool has_both =
      std::ranges::count(use.names, task.io.input_file) > 0 && std::ranges::count(use.names, task.io.output_file) > 0;
  if (wrong != use.names.end() && !has_both)
    return fmt::format("the program opens \"{}\", but {}", excerpt(*wrong, kQuotedColumns), rule);
  if (use.names.size() != 1 || use.opens_others || (opens(task.io.input_file) && opens(task.io.output_file))) return {};
  return fmt::format("the program opens only {}, but {}", use.names[0], rule);
}

std::string prompt_hint(const Rejected& rejected) {
  const std::string prompt = find_prompt(rejected.code);
  if (prompt.empty() || !rejected.task.io.output_file.empty() || rejected.task.io.prompts != Prompts::none) return {};
  // Some exercises do want prompts, and only a run can show whether this one differs from theirs.
  const std::string answer = to_lower(read_start(open_file(rejected.task.tests.front().answer).get(), kib(64)));
  const std::string words = to_lower(replace_all(replace_all(prompt, "\\n", " "), "\\t", " "));
  const auto is_in_answer = [&](const std::string& word) { return word.size() > 3 && contains(answer, word); };
  if (trim(words).empty() || contains(answer, split_words(words).front()) ||
      std::ranges::any_of(words_of(words), is_in_answer))
    return {};
  return fmt::format(
      "the program prints the prompt \"{}\", which counts as part of its answer; print only what the "
      "problem asks for",
      excerpt(prompt, kQuotedColumns));
}

std::string silence_hint(const Rejected& rejected) {
  if (!mentions_output(rejected.code)) return "no output: nothing in the program prints the answer";
  if (!std::ranges::all_of(rejected.result.tests, &TestResult::no_output)) return {};
  return "no output: the program ended before it printed anything to standard output";
}

std::string process_hint(const Rejected& rejected) {
  const bool was_refused = !first_in(rejected.result.message, {"not permitted", "Permission", "Read-only"}).empty();
  if (!was_refused || first_in(rejected.code.bare, {"multiprocessing", "subprocess", "fork", "ProcessPool",
                                                    "ProcessBuilder", "child_process"})
                          .empty())
    return {};
  return "a submission may not start processes; do the work in one";
}

std::string hint_for(const Rejected& rejected) {
  const Verdict verdict = rejected.result.verdict;
  std::string hint = not_code_hint(rejected);
  if (hint.empty()) hint = verdict == Verdict::CE ? compile_hint(rejected) : file_hint(rejected);
  if (hint.empty() && verdict == Verdict::RTE && rejected.result.language == "c" &&
      contains(rejected.code.bare, "void main") && contains(rejected.result.message, "exit code")) {
    hint = "write int main, not void main, which leaves the exit code to chance";
  }
  if (hint.empty() && verdict == Verdict::RTE) hint = process_hint(rejected);
  // A driver or an interactor has its own idea of what is printed.
  if (verdict != Verdict::WA || !rejected.task.build.drivers.empty() || runner_of(rejected.task).is_interactive ||
      judges_only_part(rejected.task))
    return hint;
  if (hint.empty() && (!rejected.result.cause || rejected.result.cause->kind != "prompt")) hint = prompt_hint(rejected);
  return hint.empty() ? silence_hint(rejected) : hint;
}

}  // namespace

std::string find_hint(const SubmissionResult& result, const Task& task, const Languages& languages) {
  // Each of these slips fails every test.
  const bool passed_any = std::ranges::count(result.tests, Verdict::AC, &TestResult::verdict) > 0;
  const Submission& submission = result.submission;
  if (passed_any || result.verdict == Verdict::AC || result.verdict == Verdict::JE) return {};
  if (!submission.snapshot->fault.empty() || runner_of(task).takes_outputs) return {};
  Rejected rejected{result, task};
  for (const SourceFile& file : submission.snapshot->files) {
    rejected.source += decode_source(file.content, submission.encoding) + "\n";
  }
  if (Bytes{rejected.source.size()} <= mib(1))
    rejected.code = read_code(rejected.source, languages.named(result.language), task.build.judge_macro);
  try {
    return rejected.code.text.empty() ? not_code_hint(rejected) : hint_for(rejected);
  } catch (const InputError&) {
    return {};  // the verdict stands without a hint
  }
}

}  // namespace gavel
