#include <algorithm>
#include <csignal>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/explain/mend.hpp"
#include "runner/explain/source_parts.hpp"
#include "runner/explain/steps.hpp"
#include "runner/judge/execute/sanitize.hpp"

namespace gavel {
namespace {

constexpr double kValgrindFactor = 10;
constexpr std::size_t kMostSuspects = 3;

// A variable that may be read while it is unset.
struct Suspect {
  std::size_t file = 0;
  Variable variable;
  std::optional<SourcePlace> read_at;  // a line that has its name

  Mend set_to_zero() const { return {{file, variable.end, 0, " = {0}"}}; }
  Finding blame(const std::string& proof) const {
    const std::string part = variable.sizes.empty() ? "'" : "an element of '";
    return {"uninitialised", "it reads " + part + excerpt(variable.name, 40) + "' before giving it a value" + proof,
            read_at.value_or(SourcePlace{file, variable.line})};
  }
};

// Those that the compiler or Valgrind points at come first.
std::vector<Suspect> suspects_of(const Inquiry& inquiry, const std::vector<CompilerWarning>& warnings,
                                 std::optional<SourcePlace> seen = {}) {
  std::vector<Suspect> pointed_at;
  std::vector<Suspect> others;
  for (std::size_t file = 0; file < inquiry.code.size(); ++file) {
    for (const Variable& variable : variables_in(inquiry.code[file])) {
      if (!variable.starts_unset) continue;
      const auto reads_it = [&](SourcePlace place) {
        return place.file == file && place.line >= variable.line && inquiry.mentions(place, variable.name);
      };
      const auto warning = std::ranges::find_if(warnings, [&](const CompilerWarning& one) {
        const std::string_view name = text_between(one.text, "'", "'");
        return contains(one.option, "uninitialized") && name.substr(0, name.find('[')) == variable.name;
      });
      Suspect suspect{file, variable};
      if (warning != warnings.end() && reads_it(warning->place)) suspect.read_at = warning->place;
      if (seen && reads_it(*seen)) suspect.read_at = seen;
      if (suspect.read_at || warning != warnings.end()) {
        pointed_at.insert(warning != warnings.end() ? pointed_at.begin() : pointed_at.end(), suspect);
      } else if (!variable.seems_set) {
        others.push_back(suspect);
      }
    }
  }
  pointed_at.insert(pointed_at.end(), others.begin(), others.end());
  pointed_at.resize(std::min(pointed_at.size(), kMostSuspects));
  return pointed_at;
}

std::optional<SourcePlace> ask_valgrind(Inquiry& inquiry) {
  if (!inquiry.plain) return std::nullopt;
  const std::optional<TestRun> run =
      inquiry.run_variant({"valgrind"}, inquiry.with_time(kValgrindFactor), kSanitizedFactor);
  const std::size_t report = run ? run->outcome.errors.find(" uninitialised ") : std::string::npos;
  if (!run || report == std::string::npos) return std::nullopt;
  const std::vector<SourcePlace> places = places_in(run->outcome.errors.substr(report), inquiry.staged_names());
  return places.empty() ? std::nullopt : std::optional(places.front());
}

// The variable is the one that, set to 0 while all else holds the pattern, makes the program run as with all at 0.
Finding locate_unset(Inquiry& inquiry, const Behaviour& zero, const std::string& proof) {
  const std::vector<CompilerWarning> warnings = inquiry.variants.warnings(inquiry.executor, {"zero"});
  const std::optional<SourcePlace> seen = ask_valgrind(inquiry);
  for (const Suspect& suspect : suspects_of(inquiry, warnings, seen)) {
    Variants mended(mended_source(inquiry, suspect.set_to_zero()));
    const Executor executor = inquiry.with_time(inquiry.time_to_pass());
    const auto with = [&](const char* name) {
      return behaviour_of(inquiry.run_variant({name}, executor, kSanitizedFactor, &mended));
    };
    const Behaviour set = with("pattern");
    // A compiler that sees a division by this 0 makes it crash with another signal.
    if (set == zero || (set.signal == SIGILL && zero.signal == SIGFPE && set == with("zero")))
      return suspect.blame(proof);
  }
  // Valgrind stops where such a value first decides something, which may be long after it was read.
  const std::string use = seen ? "what it uses here comes from" : "it reads";
  return {"uninitialised", use + " a variable or memory that has not been given a value" + proof, seen};
}

// Builds that differ only in what unset memory holds: zeros, or a pattern.
std::optional<Finding> compare_fillings(Inquiry& inquiry) {
  const auto with = [&](const char* name) {
    return behaviour_of(inquiry.run_variant({name}, inquiry.with_time(inquiry.time_to_pass()), kSanitizedFactor));
  };
  // Setting a large array touches memory that the program would have left alone.
  const auto tells = [](const Behaviour& run) { return run.verdict != Verdict::JE && run.verdict != Verdict::MLE; };
  const Behaviour zero = with("zero");
  if (!tells(zero) || (!inquiry.plain && zero.verdict == Verdict::TLE)) return std::nullopt;
  const Behaviour pattern = with("pattern");
  // The builds take turns, so that a program that goes by the clock or by chance does not seem to go by its memory.
  if (pattern == zero || !tells(pattern) || with("zero") != zero || with("pattern") != pattern) return std::nullopt;

  const Behaviour graded = inquiry.graded();
  if (graded.verdict == Verdict::AC) return locate_unset(inquiry, zero, ", and passes only by luck");
  // If it fails just as it does with zeros, a program that sets its variables to 0 would fail too.
  const bool pattern_helps = pattern.verdict == Verdict::AC || (graded.signal != 0 && pattern.signal == 0);
  if ((graded == zero && !pattern_helps) || (!inquiry.plain && pattern != graded))
    return observed(locate_unset(inquiry, zero, ", and its result depends on that value"));
  if (zero.verdict == Verdict::AC) return locate_unset(inquiry, zero, "; if that value is 0, it passes this test");
  return locate_unset(inquiry, zero, ", and its result depends on that value");
}

}  // namespace

std::optional<Finding> find_unset_memory(Inquiry& inquiry) {
  if (inquiry.graded().verdict == Verdict::AC) return compare_fillings(inquiry);
  const Screening& screening = screening_of(inquiry);
  const bool compiles_quickly = inquiry.variants.source().language->precompiled_header.empty();
  if (screening.behaviour.verdict == Verdict::AC) {
    const std::vector<CompilerWarning> warnings =
        compiles_quickly ? inquiry.variants.warnings(inquiry.executor, {"zero"}) : screening.warnings;
    for (const Suspect& suspect : suspects_of(inquiry, warnings)) {
      if (try_mend(inquiry, suspect.set_to_zero()) == Effect::passes)
        return suspect.blame("; if it starts at 0, the program passes this test");
    }
  }
  // The zero of an unset variable may be what the sanitizers stopped at.
  const bool shows_sign =
      screening.fault ? is_one_of(screening.fault->kind, "null division-by-zero") && inquiry.graded().signal == 0
                      : screening.behaviour != inquiry.graded() && screening.overflows.empty();
  const bool is_warned = std::ranges::any_of(
      screening.warnings, [](const CompilerWarning& warning) { return contains(warning.option, "uninitialized"); });
  if (!compiles_quickly && !shows_sign && !is_warned) return std::nullopt;
  std::optional<Finding> found = compare_fillings(inquiry);
  // What lies outside an array is unset too, but the fault is the index.
  if (found && screening.fault && screening.fault->kind == "out-of-bounds" && !contains(found->text, "'"))
    return std::nullopt;
  return found;
}

}  // namespace gavel
