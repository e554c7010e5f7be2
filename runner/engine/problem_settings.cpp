#include "runner/engine/problem_settings.hpp"

#include <algorithm>

#include "runner/base/encoding.hpp"
#include "runner/formats/common/settings.hpp"
#include "runner/formats/loaders.hpp"

namespace gavel {
namespace {

using Value = const SettingValue&;
using Request = ProblemRequest&;
using Settings = std::vector<ProblemSetting>;

constexpr std::uint64_t kMostMib = 1 << 20;

Convention read_convention(Value value) {
  const std::optional<Convention> convention = parse_convention(value.text());
  if (!convention) value.refuse(join(convention_names(), ", "), value.text());
  return *convention;
}

std::string read_encoding(Value value) {
  require_known_encoding(value.text());
  return value.text();
}

Settings limit_settings() {
  return {
      {{"time-limit", "SECONDS", "CPU time for each test (default: the problem's)"},
       [](Value value, Request request) { request.overrides.time_limit = Seconds(value.number(0.001, 86400)); }},
      {{"memory-limit", "MIB", "peak memory (default: the problem's)"},
       [](Value value, Request request) { request.overrides.memory_limit = mib(value.whole(1, kMostMib)); }},
      {{"output-limit", "MIB", "the most that a run may print (default: the problem's, else 8 or twice the answer)"},
       [](Value value, Request request) { request.overrides.output_limit = mib(value.whole(1, kMostMib)); }},
      {{"language-time", "LIST", "other time limits by language, as factors or seconds: python3=3x,java=2"},
       [](Value value, Request request) { request.overrides.time_by_language = value.limit_changes(); }},
      {{"language-memory", "LIST", "the same for memory, as factors or MiB"},
       [](Value value, Request request) { request.overrides.memory_by_language = value.limit_changes(); }},
      {{"ignore-stderr", "", "do not count stderr towards the output limit"},
       [](Value value, Request request) { request.overrides.ignore_stderr = value.flag(); }},
      {{"std", "NAME",
        "compile as c++23, c11 and so on (default: gnu17 for C; gnu++20 for C++, or an older one if that fails)"},
       [](Value value, Request request) { request.overrides.standard = checked_standard(value.text(), "--std"); }},
  };
}

Settings comparison_settings() {
  return {
      {{"format", "NAME", "read the problem in this format (default: by its files)", loader_names()},
       [](Value value, Request request) { request.format = value.text(); }},
      {{"compare", "FLAGS",
        "how to compare: tokens, lines, exact, numbers or \"float_tolerance 1e-6\"; a checker gets these as flags"},
       [](Value value, Request request) { request.overrides.compare = value.words(); }},
      {{"pattern", "REGEX", "compare only what this matches, or what its groups do"},
       [](Value value, Request request) { request.overrides.pattern = value.text(); }},
      {{"dialogue",
        "MODE",
        "run programs on a terminal, and type each line of input when they wait: ignore-prompts or transcript",
        {kDialogueNames.begin(), kDialogueNames.end()}},
       [](Value value, Request request) { request.overrides.prompts = parse_dialogue(value.text(), "--dialogue"); }},
      {{"ignore-exit-code", "", "judge the output whatever the exit code is"},
       [](Value value, Request request) { request.overrides.ignore_exit_code = value.flag(); }},
      {{"checker", "PROGRAM",
        "judge outputs with this source file, folder or executable; or testlib's wcmp, rcmp6 and so on; or none"},
       [](Value value, Request request) { request.overrides.checker = value.program(); }},
      {{"interactor", "PROGRAM", "let programs talk to this one, which judges them; or none"},
       [](Value value, Request request) { request.overrides.interactor = value.program(); }},
      {{"checker-convention", "NAME",
        "how to call the checker: testlib, kattis, cms, lemon, hustoj, qduoj or dmoj (default: found by trying)",
        convention_names()},
       [](Value value, Request request) { request.overrides.checker_convention = read_convention(value); }},
  };
}

Settings other_settings() {
  return {
      {{"sanitize", "", "reject C and C++ with undefined behaviour, even where the output is right"},
       [](Value value, Request request) { request.grading.sanitize = value.flag(); }},
      {{"all-tests", "", "go on after a submission's first failing test"},
       [](Value value, Request request) { request.grading.all_tests = value.flag(); }},
      {{"encoding", "NAME",
        "the encoding of sources, data and names that are not Unicode, or none (default: detected)"},
       [](Value value, Request request) { request.grading.encoding = read_encoding(value); }},
      {{"file-io", "", "programs read PROBLEM.in and write PROBLEM.out, as in NOIP"},
       [](Value value, Request request) { request.grading.file_io = value.flag(); }},
      {{"input-file", "NAME", "programs read this file; {problem} in it is the problem's name"},
       [](Value value, Request request) { request.grading.input_file = value.text(); }},
      {{"output-file", "NAME", "programs write this file"},
       [](Value value, Request request) { request.grading.output_file = value.text(); }},
      {{"files-or-stdio", "", "programs may use the files or stdin and stdout, as they like"},
       [](Value value, Request request) { request.grading.allow_stdio = value.flag(); }},
      {{"build", "COMMAND",
        "build C and C++ with this shell line (default: their Makefile, if they have several files)"},
       [](Value value, Request request) { request.overrides.build_command = value.text(); }},
      {{"per-test-score", "", "give points for each test that passes, in place of all or nothing"},
       [](Value value, Request request) { request.grading.per_test_score = value.flag(); }},
      {{"starter", "DIR", "code that you handed out, which the search for copies ignores (default: starter/)"},
       [](Value value, Request request) { request.overrides.starter = value.path(); }},
      {{"solution", "PROGRAM", "a model solution, which must get full marks; it answers inputs that have no answer"},
       [](Value value, Request request) { request.overrides.reference = request.grading.solution = value.path(); }},
      {{"no-small-inputs", "", "show no student a small input on which their program fails, and look for none"},
       [](Value value, Request request) { request.grading.small_inputs = !value.flag(); }},
  };
}

Options options_of(const Settings& settings) {
  Options options;
  for (const ProblemSetting& setting : settings) options.push_back(setting.option);
  return options;
}

}  // namespace

const std::vector<ProblemSetting>& problem_settings() {
  static const Settings all = [] {
    Settings joined;
    for (const Settings& part : {limit_settings(), comparison_settings(), other_settings()})
      joined.insert(joined.end(), part.begin(), part.end());
    return joined;
  }();
  return all;
}

Options problem_options() { return options_of(problem_settings()); }
Options limit_options() { return options_of(limit_settings()); }
Options comparison_options() { return options_of(comparison_settings()); }

Options problem_options(const std::vector<std::string>& names) {
  Options options = problem_options();
  std::erase_if(options, [&](const Option& option) { return std::ranges::count(names, option.name) == 0; });
  return options;
}

void read_problem_flags(const Flags& flags, ProblemRequest& request) {
  for (const auto& [option, read] : problem_settings()) {
    if (const auto flag = flags.find(option.name); flag != flags.end()) read({option.name, flag->second}, request);
  }
}

}  // namespace gavel
