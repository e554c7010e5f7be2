#include <algorithm>

#include "runner/base/unicode.hpp"
#include "runner/execute/sanitize.hpp"
#include "runner/explain/inquiry.hpp"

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
  if (!run || report == std::string::npos) return std::nullopt;
  const std::vector<SourcePlace> places = places_in(run->outcome.errors.substr(report), inquiry.staged_names());
  return places.empty() ? std::nullopt : std::optional(places.front());
}

// Says which value it is, and where it is read, as far as the compiler or Valgrind can tell.
Finding locate_unset(const Inquiry& inquiry, const std::string& proof) {
  std::vector<CompilerWarning> warnings = inquiry.variants.warnings(inquiry.executor, {"zero"});
  std::erase_if(warnings, [](const CompilerWarning& warning) { return !contains(warning.option, "uninitialized"); });
  const auto name_in = [](const CompilerWarning& warning) { return excerpt(text_between(warning.text, "'", "'"), 40); };
  const auto is_sure = [](const CompilerWarning& warning) { return contains(warning.text, " is used "); };
  const auto sure = std::ranges::find_if(warnings, is_sure);
  const std::optional<SourcePlace> seen = sure == warnings.end() ? ask_valgrind(inquiry) : sure->place;
  const auto there = sure != warnings.end() ? sure : std::ranges::find_if(warnings, [&](const CompilerWarning& warning) {
    return warning.place == seen;
  });
  if (there != warnings.end() && !name_in(*there).empty())
    return {"uninitialised", "it reads '" + name_in(*there) + "' before giving it a value" + proof, seen};
  const std::string text = "it reads a variable or memory that has not been given a value" + proof;
  if (seen || warnings.empty() || name_in(warnings.front()).empty()) return {"uninitialised", text, seen};
  return {"uninitialised", text + ". It may be '" + name_in(warnings.front()) + "'", warnings.front().place};
}

}  // namespace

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
  if (plain != zero) {
    if (behaviour_of(inquiry.run_plain()) == zero || with("zero") != zero) return std::nullopt;
  } else if (const Behaviour pattern = with("pattern");
             pattern == zero || !tells(pattern) || with("zero") != zero || with("pattern") != pattern) {
    return std::nullopt;
  }
  if (inquiry.output_is_right()) return locate_unset(inquiry, ", and passes only by luck");
  if (zero.verdict == Verdict::AC) return locate_unset(inquiry, ", and passes this test if such values are 0");
  return locate_unset(inquiry, ", which changes its result and may be why it fails");
}

}  // namespace gavel
