#include "runner/model/examples.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostExpansions = 4096;

// Expands the innermost braces first, so that they may be nested.
std::vector<std::string> expand_braces(const std::string& pattern) {
  std::vector<std::string> open{pattern};
  std::vector<std::string> done;
  while (!open.empty()) {
    if (open.size() + done.size() > kMostExpansions) throw InputError("'" + pattern + "' has too many alternatives");
    const std::string text = std::move(open.back());
    open.pop_back();
    const std::size_t end = text.find('}');
    const std::size_t start = end == text.npos ? end : text.rfind('{', end);
    if (start == text.npos) {
      done.push_back(text);
      continue;
    }
    for (const std::string& choice : split(text.substr(start + 1, end - start - 1), ',')) {
      open.push_back(text.substr(0, start) + std::string(trim(choice)) + text.substr(end + 1));
    }
  }
  return done;
}

}  // namespace

void infer_bounds(Promise& promise) {
  promise.fast = !promise.permitted.empty() && std::ranges::count(promise.permitted, "TLE") == 0;
  promise.slow = promise.required == Arguments{"TLE"};
}

Promise promise_of_verdicts(std::string source, std::string_view permitted, std::string_view required) {
  Promise promise{.source = std::move(source), .permitted = split_words(permitted), .required = split_words(required)};
  infer_bounds(promise);
  return promise;
}

bool matches_pattern(const std::string& pattern, const std::string& path) {
  return std::ranges::any_of(expand_braces(pattern), [&](const std::string& plain) {
    const std::string only_stars = replace_all(replace_all(plain, "[", "\\["), "?", "\\?");
    return fnmatch(only_stars.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
  });
}

std::vector<Example> load_examples(const Problem& problem, std::vector<std::string>& notes) {
  std::vector<Example> examples = problem.authoring.read_examples(problem, notes);
  for (Example& example : examples) example.snapshot = take_snapshot(example.program.path);
  return examples;
}

std::vector<ProgramCase> load_program_cases(const Problem& problem) {
  const auto read = problem.authoring.read_program_cases;
  return read == nullptr ? std::vector<ProgramCase>() : read(problem);
}

}  // namespace gavel
