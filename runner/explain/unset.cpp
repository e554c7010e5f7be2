#include <algorithm>

#include "runner/base/log.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/explain/inquiry.hpp"
#include "runner/judge/execute/sanitize.hpp"
#include "runner/program/source/outline.hpp"

namespace gavel {
namespace {

constexpr double kValgrindFactor = 5;

// All that a contestant would call the result of a run.
struct Behaviour {
  Verdict verdict = Verdict::JE;
  int signal = 0;
  std::string output;

  bool operator==(const Behaviour&) const = default;
};

Behaviour behaviour_of(const std::optional<TestRun>& run) {
  if (!run) return {};
  const Verdict verdict = run->result.verdict;
  // What a stopped run has printed depends on its speed.
  if (verdict == Verdict::TLE || verdict == Verdict::OLE) return {Verdict::TLE};
  const bool has_output = verdict == Verdict::WA && run->output;
  return {verdict, run->outcome.signal, has_output ? read_start(run->output.get(), mib(8)) : ""};
}

std::optional<SourcePlace> ask_valgrind(const Inquiry& inquiry) {
  if (inquiry.verdict == Verdict::TLE) return std::nullopt;
  const std::optional<TestRun> run = inquiry.run_variant("valgrind", kValgrindFactor, kSanitizedFactor);
  const std::size_t report = run ? run->outcome.errors.find(" uninitialised ") : std::string::npos;
  if (run && report == std::string::npos) log_debug("Valgrind names no line: " + excerpt(run->outcome.errors, 400));
  if (!run || report == std::string::npos) return std::nullopt;
  const std::vector<SourcePlace> places = places_in(run->outcome.errors.substr(report), inquiry.staged_names());
  return places.empty() ? std::nullopt : std::optional(places.front());
}

// The characters that a format of scanf must find in the input before its last conversion.
std::string required_characters(std::string_view format) {
  std::string required;
  format = format.substr(0, format.rfind('%') == format.npos ? 0 : format.rfind('%'));
  for (std::size_t at = 0; at < format.size(); ++at) {
    if (format[at] == '%') {
      at = std::min(format.find_first_not_of("0123456789*hlLzjt", at + 1), format.size());
      if (at < format.size() && format[at] == '[') at = std::min(format.find(']', at + 2), format.size());
    } else if (format[at] == '\\') {
      ++at;
    } else if (!is_space(format[at])) {
      required += format[at];
    }
  }
  return required;
}

bool share_a_name(std::string_view arguments, std::string_view source, std::uint64_t line) {
  const std::set<std::string> names = words_of(arguments);
  return std::ranges::any_of(tokenize(source, kCSyntax), [&](const Token& token) {
    return token.line == line && names.contains(std::string(token.text));
  });
}

// scanf("%d,%d", &a, &b) leaves b as it was, unless the input has a comma.
std::optional<Finding> find_failed_scan(const Inquiry& inquiry, const std::string& proof,
                                        std::optional<SourcePlace> read_at) {
  const std::string input = read_start(inquiry.test.input.get(), mib(8));
  const std::vector<std::string> sources = inquiry.sources();
  for (std::size_t file = 0; file < sources.size(); ++file) {
    const std::string code = without_comments(sources[file], kCSyntax).text;
    for (const std::size_t at : find_word(code, "scanf")) {
      const std::string call = code.substr(at, std::min(code.find(';', at), at + 400) - at);
      if (read_at && !share_a_name(call.substr(call.rfind('"') + 1), sources.at(read_at->file), read_at->line))
        continue;
      for (const char wanted : required_characters(text_between(call, "\"", "\""))) {
        if (input.find(wanted) != std::string::npos) continue;
        return Finding{"uninitialised",
                       "it reads a variable that has no value" + proof +
                           ". This scanf may leave it so, as it expects '" + printable({&wanted, 1}) + "' in the input",
                       place_at(file, code, at)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<CompilerWarning> unset_warnings(const Inquiry& inquiry) {
  std::vector<CompilerWarning> warnings = inquiry.variants.warnings(inquiry.with_time(1), {"zero"});
  std::erase_if(warnings, [](const CompilerWarning& warning) { return !contains(warning.option, "uninitialized"); });
  return warnings;
}

Finding locate_unset(const Inquiry& inquiry, const std::string& proof) {
  const std::vector<CompilerWarning> warnings = unset_warnings(inquiry);
  const auto name_in = [](const CompilerWarning& warning) { return excerpt(text_between(warning.text, "'", "'"), 40); };
  const auto is_sure = [](const CompilerWarning& warning) { return contains(warning.text, " is used "); };
  const auto sure = std::ranges::find_if(warnings, is_sure);
  const std::optional<SourcePlace> seen = sure == warnings.end() ? ask_valgrind(inquiry) : sure->place;
  // The compiler does not warn of a variable that scanf is given.
  if (std::optional<Finding> scan = warnings.empty() ? find_failed_scan(inquiry, proof, seen) : std::nullopt)
    return *scan;
  const auto there =
      sure != warnings.end()
          ? sure
          : std::ranges::find_if(warnings, [&](const CompilerWarning& warning) { return warning.place == seen; });
  if (there != warnings.end() && !name_in(*there).empty())
    return {"uninitialised", "it reads '" + name_in(*there) + "' before giving it a value" + proof, seen};
  const std::string text = "it reads a variable or memory that has not been given a value" + proof;
  if (seen || warnings.empty() || name_in(warnings.front()).empty()) return {"uninitialised", text, seen};
  return {"uninitialised", text + ". It may be '" + name_in(warnings.front()) + "'", warnings.front().place};
}

std::optional<Finding> find_unset_memory(const Inquiry& inquiry) {
  if (!inquiry.variants.has("zero") || !inquiry.variants.has("pattern")) return std::nullopt;
  // With half the time, a run that is only about as slow as the limit does not pass by chance.
  const double time = inquiry.verdict == Verdict::TLE ? 0.5 : 1;
  const auto with = [&](const char* name) { return behaviour_of(inquiry.run_variant(name, time, kSanitizedFactor)); };
  const Behaviour zero = with("zero");
  // Setting a large array touches memory that the program would have left alone.
  const auto tells = [](const Behaviour& run) { return run.verdict != Verdict::JE && run.verdict != Verdict::MLE; };
  if (!tells(zero) || (!inquiry.plain && zero.verdict == Verdict::TLE)) return std::nullopt;

  // The builds take turns, so that a program that goes by the clock or by chance does not seem to go by its memory.
  const Behaviour plain = inquiry.plain ? behaviour_of(inquiry.plain) : Behaviour{Verdict::TLE};
  // A program that prints an address differs from build to build too.
  if (plain != zero && (zero.verdict == Verdict::AC || !unset_warnings(inquiry).empty())) {
    if (behaviour_of(inquiry.run_plain()) == zero || with("zero") != zero) return std::nullopt;
  } else if (const Behaviour pattern = with("pattern");
             pattern == zero || !tells(pattern) || with("zero") != zero || with("pattern") != pattern) {
    return std::nullopt;
  }
  if (inquiry.output_is_right()) return locate_unset(inquiry, ", and passes only by luck");
  if (zero.verdict == Verdict::AC) return locate_unset(inquiry, ", and passes this test if such values are 0");
  if (std::optional<Finding> warning = find_harmful_warning(inquiry)) return warning;
  return locate_unset(inquiry, ", which changes its result and may be why it fails");
}

}  // namespace gavel
