#include "runner/spec/validate/judge.hpp"

#include <algorithm>

#include "runner/spec/language/memory.hpp"
#include "runner/spec/validate/reader.hpp"

namespace gavel::spec {
namespace {

// The error may be absolute or relative. Reals have a tolerance even if none is given.
bool is_within_tolerance(const Step& goal, const Value& own, const Value& jurys) {
  static const Value kUsual = Value::real(1, 6);
  const bool has_real = own.kind == Value::Kind::real || jurys.kind == Value::Kind::real;
  if (!own.is_number() || !jurys.is_number() || (!goal.high && !has_real)) return false;
  const Value& tolerance = goal.high ? goal.high.constant : kUsual;
  Value error = calculate('-', own, jurys);
  error.number = magnitude(error.number);
  if (compare_values(error, tolerance).value_or(1) <= 0) return true;
  Value relative = calculate('*', tolerance, jurys);
  relative.number = magnitude(relative.number);
  return compare_values(error, relative).value_or(1) <= 0;
}

bool is_equal(const Claim& own, const Claim& jurys) {
  return compare_values(own.value, jurys.value) == 0 || is_within_tolerance(*own.goal, own.value, jurys.value);
}

// It tells goals apart, since a goal has a step in each branch that reads its values.
std::pair<int, int> place_of(const Claim& claim) { return {claim.goal->place.line, claim.goal->place.column}; }

// Whether the one is to be compared with the other. Among values in any order, only an equal one is.
bool is_same_goal(const Claim& own, const Claim& jurys) {
  if (own.goal != jurys.goal && place_of(own) != place_of(jurys)) return false;
  return own.goal->in_any_order ? is_equal(own, jurys) : own.passes == jurys.passes;
}

// By their goals' ranks. Within a rank, those that may come in any order go last, and are sorted.
void sort_claims(std::vector<Claim>& claims) {
  const auto comes_before = [](const Claim& a, const Claim& b) {
    if (a.goal != b.goal && place_of(a) != place_of(b)) {
      const auto key = [](const Claim& claim) {
        const Step& goal = *claim.goal;
        return std::pair(goal.low.constant.number.clamped(), goal.in_any_order ? place_of(claim) : std::pair(0, 0));
      };
      return key(a) < key(b);
    }
    return a.goal->in_any_order && compare_values(a.value, b.value).value_or(a.value.is_number() ? -1 : 1) < 0;
  };
  if (!std::is_sorted(claims.begin(), claims.end(), comes_before))
    std::stable_sort(claims.begin(), claims.end(), comes_before);
}

// The first goal on which they differ decides.
void compare_claims(Printed& answer, Printed& output) {
  // Among these alone, the order changes no verdict.
  const auto is_plain = [](const Claim& claim) { return claim.goal->order == 0 && !claim.goal->in_any_order; };
  if (!std::all_of(answer.claims.begin(), answer.claims.end(), is_plain) ||
      !std::all_of(output.claims.begin(), output.claims.end(), is_plain)) {
    sort_claims(answer.claims);
    sort_claims(output.claims);
  }
  const auto agree = [](const Claim& own, const Claim& jurys) {
    return is_same_goal(own, jurys) && is_equal(own, jurys);
  };
  const auto own_end = output.claims.end();
  const auto differing =
      std::mismatch(output.claims.begin(), own_end, answer.claims.begin(), answer.claims.end(), agree);
  const Claim* own = differing.first == own_end ? nullptr : &*differing.first;
  const Claim* jurys = differing.second == answer.claims.end() ? nullptr : &*differing.second;
  if (own == nullptr && jurys == nullptr) return;

  const auto told = [](const Claim& claim) { return claim.goal->value.words + " is " + for_message(claim.value); };
  if (jurys != nullptr &&
      std::none_of(differing.first, own_end, [&](const Claim& claim) { return is_same_goal(claim, *jurys); })) {
    const std::size_t end = output.text.substr(0, output.at).find_last_not_of(" \t\r\n") + 1;
    output.fault = fault_at(output.text, own != nullptr ? own->offset : end, *jurys->goal,
                            "in the jury's answer " + told(*jurys) + ", but the output gives no such value");
  } else if (jurys == nullptr || !is_same_goal(*own, *jurys)) {
    output.is_better = own->goal->order != 0;
    output.fault =
        fault_at(output.text, own->offset, *own->goal, told(*own) + ", but the jury's answer gives no such value");
  } else {
    const int order = compare_values(own->value, jurys->value).value_or(0);
    output.is_better = own->goal->order * order > 0;
    output.fault =
        fault_at(output.text, own->offset, *own->goal, told(*own) + ", but the jury's is " + for_message(jurys->value));
  }
}

Printed printed_from(std::string_view text) {
  const std::size_t start = text.substr(0, 3) == "\xEF\xBB\xBF" ? 3 : 0;
  return {text, start, start};
}

std::string place_in_words(const Fault& fault) {
  return (fault.case_number && *fault.case_number > 0 ? "case " + std::to_string(*fault.case_number) + ", " : "") +
         "line " + std::to_string(fault.place.line);
}

Ruling blame(Ruling::Kind kind, const std::string& what, const Fault& fault) {
  return {kind, what + ": " + place_in_words(fault) + ": " + fault.cause + " (line " + std::to_string(fault.rule.line) +
                    " of the description)"};
}

}  // namespace

Ruling judge(const Description& description, std::string_view input, std::string_view output, std::string_view answer,
             std::uint64_t most_work) {
  using Kind = Ruling::Kind;
  const bool has_answer = description.has_goals || answer.find_first_not_of(" \t\r\n") != std::string_view::npos;
  std::vector<Printed> printed{printed_from(output)};
  if (has_answer) printed.insert(printed.begin(), printed_from(answer));
  Reading reading{Spacing::loose, nullptr, most_work + 50 * (output.size() + answer.size())};
  reading.printed = &printed;
  reading.compare = [&] {
    if (has_answer && !printed[0].fault && !printed[1].fault) compare_claims(printed[0], printed[1]);
  };
  const std::optional<Fault> in_input = validate(description, input, reading);
  const std::optional<Fault> in_answer = has_answer ? printed.front().fault : std::nullopt;
  const std::optional<Fault>& in_output = printed.back().fault;

  for (const std::optional<Fault>& fault : {in_answer, in_output, in_input}) {
    if (!fault || (fault->cause != kTooManySteps && fault->cause != kTooLarge)) continue;
    return {Kind::undecided,
            "line " + std::to_string(fault->rule.line) + " of the description cannot be worked out: " + fault->cause};
  }
  if (in_input) return blame(Kind::bad_input, "the input breaks the description", *in_input);
  if (in_answer) return blame(Kind::bad_answer, "the jury's answer breaks the description", *in_answer);
  if (!in_output) return {};
  if (printed.back().is_better)
    return blame(Kind::bad_answer, "the output is better than the jury's answer", *in_output);

  const Step& rule = *in_output->step;
  const bool is_condition = !rule.is_implied && (rule.kind == Step::Kind::check || rule.kind == Step::Kind::goal);
  const std::string place = place_in_words(*in_output);
  return {
      Kind::wrong, place + ": " + in_output->cause,
      place + ": " + (is_condition ? "'" + rule.words + "' does not hold" : "this is not what the problem asks for"),
      in_output->offset, in_output->place.line};
}

}  // namespace gavel::spec
