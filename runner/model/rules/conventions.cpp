#include "runner/model/rules/conventions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr int kKattisAccepted = 42;
constexpr int kKattisRejected = 43;
constexpr std::size_t kMessageColumns = 400;

CheckResult failure(std::string_view role, std::string_view what) {
  return {{Verdict::JE, fmt::format("the {} {}", role, what), fmt::format("the {} failed", role)}};
}

CheckResult with_message(Verdict verdict, std::string_view text, std::string_view role) {
  auto [message, detail] = split_message(text);
  if (verdict == Verdict::AC) return {{}, std::move(detail)};
  const std::string public_message = fmt::format("the {} rejected the output", role);
  return {{verdict, message.empty() ? public_message + ", and gave no reason" : message, public_message},
          std::move(detail)};
}

// testlib's "points 0.4 text" and "partially correct (40) text".
std::optional<CheckResult> read_partial(std::string_view errors, std::string_view role) {
  constexpr std::string_view kPoints = "points ";
  constexpr std::string_view kPartial = "partially correct (";
  const bool is_points = errors.starts_with(kPoints);
  if (!is_points && !errors.starts_with(kPartial)) return std::nullopt;
  const std::string_view rest = errors.substr((is_points ? kPoints : kPartial).size());
  if (rest.starts_with("points_info="))
    return failure(role, "ends with quitpi(), which needs a scorer; those are not supported");
  const std::optional<double> value = parse_number(rest.substr(0, rest.find_first_of(" )\r\n")));
  if (!value || *value < 0) return failure(role, "gave points that are no number of 0 or more: " + excerpt(errors, 60));
  CheckResult result = with_message(Verdict::WA, errors, role);
  if (is_points) {
    result.score = value;
  } else {
    result.share = std::min(*value / 100, 1.0);
  }
  return result;
}

// An interpreter exits with 1 when the checker itself has crashed.
bool reports_crash(std::string_view errors) {
  return contains(errors, "Traceback (most recent call last)") || errors.starts_with("Exception in thread") ||
         errors.starts_with("panic: ") || contains(errors, "\nNode.js v");
}

// Whether testlib could have printed this text, up to its end, before exiting with the code.
bool goes_with_exit_code(std::string_view text, int code) {
  constexpr std::string_view kPartial = "partially correct (";
  if (text.starts_with(kPartial)) {
    const std::string_view rest = text.substr(kPartial.size());
    const double number = parse_number(rest.substr(0, rest.find(')'))).value_or(-1);
    // Some judges' builds add 50.
    return number >= 0 && (std::fmod(number, 256) == code || std::fmod(number + 50, 256) == code);
  }
  if (text.starts_with("points ")) return code == 7;
  if (text.starts_with("ok ") || trim(text) == "ok") return code == 0;
  return code != 0 && (text.starts_with("wrong answer") || text.starts_with("wrong output format") ||
                       text.starts_with("unexpected eof") || text.starts_with("FAIL"));
}

CheckResult with_share(double share, std::string_view message, std::string_view role = "checker") {
  CheckResult result = with_message(share >= 1 ? Verdict::AC : Verdict::WA, message, role);
  if (share > 0 && share < 1) result.share = share;
  return result;
}

}  // namespace

std::pair<std::string, std::string> split_message(std::string_view text) {
  const std::string clean = replace_all(trim(text), "\r\n", "\n");
  const std::size_t gap = std::min(clean.find("\n\n"), clean.size());
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(std::string_view(clean).substr(0, gap))) {
    lines.push_back(replace_all(trim(line), "\t", " "));
  }
  return {excerpt(join(lines, " "), kMessageColumns), printable_lines(clean.substr(std::min(gap + 2, clean.size())))};
}

std::optional<std::string> read_checker_file(const fs::path& file) {
  if (!is_file(file)) return std::nullopt;
  return read_start(open_file(file).get(), kib(64));
}

Feedback read_feedback(const fs::path& folder) {
  const auto read = [&](const char* name) { return read_checker_file(folder / name); };
  return {read("judgemessage.txt"), read("teammessage.txt"), read("score.txt"), read("score_multiplier.txt")};
}

CheckResult read_kattis_verdict(const Outcome& outcome, const RunLimits& limits, const Feedback& feedback,
                                std::string_view role) {
  const bool accepted = outcome.exited_with(kKattisAccepted);
  if (!accepted && !outcome.exited_with(kKattisRejected)) {
    const std::string rule = outcome.exited() ? " (it must exit with 42 to accept, or 43 to reject)" : "";
    return failure(role, describe_ending(outcome, limits) + rule);
  }
  std::string text = feedback.judge_message.value_or("");
  if (trim(text).empty()) text = feedback.team_message.value_or(outcome.errors);
  CheckResult result = with_message(accepted ? Verdict::AC : Verdict::WA, text, role);
  result.judge_message = feedback.judge_message.value_or("");
  if (!accepted && !trim(feedback.team_message.value_or("")).empty()) {
    result.public_message = split_message(*feedback.team_message).first;
    result.has_team_message = true;
  }
  result.scores_rejection = !accepted && (feedback.score || feedback.score_multiplier);
  if (!accepted) return result;

  // A score that is no number stays NaN here, and is a fault only where scores count.
  if (feedback.score) result.score = parse_number(trim(*feedback.score)).value_or(NAN);
  if (feedback.score_multiplier) result.share = parse_number(trim(*feedback.score_multiplier)).value_or(NAN);
  return result;
}

std::optional<std::size_t> find_testlib_verdict(const Outcome& outcome) {
  const std::string_view errors = outcome.errors;
  const auto fits = [&](std::size_t at) { return goes_with_exit_code(errors.substr(at), outcome.exit_code); };
  for (std::size_t at = errors.size(); at-- > 0;) {
    if ((at == 0 || errors[at - 1] == '\n') && fits(at)) return at;
  }
  // What the checker printed last may lack its line end.
  for (const char* words : {"points ", "partially correct ("}) {
    if (const std::size_t at = errors.rfind(words); at != errors.npos && fits(at)) return at;
  }
  return std::nullopt;
}

CheckResult read_testlib_verdict(const Outcome& outcome, const RunLimits& limits, std::string_view role) {
  if (!outcome.exited()) return failure(role, describe_ending(outcome, limits));
  const std::string_view errors =
      trim(std::string_view(outcome.errors).substr(find_testlib_verdict(outcome).value_or(0)));
  // The exit code of a partial result can be any, 0 and 3 too, so the words come first.
  if (auto partial = read_partial(errors, role)) return std::move(*partial);
  if (outcome.exit_code == 0) return with_message(Verdict::AC, errors, role);

  const bool rejects = std::ranges::count(std::array{1, 2, 4, 8}, outcome.exit_code) > 0;
  const bool says_so = errors.starts_with("wrong ") || errors.starts_with("unexpected eof");
  if (!rejects || errors.starts_with("FAIL") || (reports_crash(errors) && !says_so))
    return failure(role, describe_ending(outcome, limits));
  constexpr std::string_view kWrongAnswer = "wrong answer ";
  return with_message(Verdict::WA, errors.substr(errors.starts_with(kWrongAnswer) ? kWrongAnswer.size() : 0), role);
}

CheckResult read_exit_code_verdict(const Outcome& outcome, const RunLimits& limits, std::string_view output,
                                   Convention convention) {
  const bool unknown_code = convention == Convention::qduoj && outcome.exit_code > 1;
  if (!outcome.exited() || unknown_code || (outcome.exit_code != 0 && reports_crash(outcome.errors))) {
    return failure("checker", describe_ending(outcome, limits));
  }
  return with_message(outcome.exit_code == 0 ? Verdict::AC : Verdict::WA,
                      trim(output).empty() ? outcome.errors : output, "checker");
}

CheckResult read_cms_verdict(const Outcome& outcome, const RunLimits& limits, std::string_view output,
                             std::string_view role) {
  if (!outcome.exited_with(0)) return failure(role, describe_ending(outcome, limits));
  const std::string_view first_line = trim(output.substr(0, output.find('\n')));
  const std::optional<double> share = parse_number(first_line);
  if (!share || *share < 0 || *share > 1) {
    return failure(role, "printed \"" + excerpt(first_line, 40) + "\", not a score from 0 to 1");
  }
  static const std::map<std::string_view, std::string_view> kStock{
      {"translate:wrong", "the output is not correct"}, {"translate:partial", "the output is partly correct"}};
  const auto stock = kStock.find(trim(outcome.errors));
  return with_share(*share, stock == kStock.end() ? outcome.errors : stock->second, role);
}

CheckResult read_lemon_verdict(const Outcome& outcome, const RunLimits& limits, const std::optional<std::string>& score,
                               std::string_view message, double full) {
  if (!outcome.exited_with(0)) return failure("checker", describe_ending(outcome, limits));
  const std::vector<std::string> words = split_words(score.value_or(""));
  const std::optional<double> points = words.empty() ? std::nullopt : parse_number(words.front());
  if (!points || *points < 0) return failure("checker", "wrote no score of 0 or more to its score file");
  return with_share(*points / full, message);
}

}  // namespace gavel
