#include "runner/classroom/course/lateness.hpp"

#include <algorithm>

#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr std::time_t kMinute = 60;
constexpr std::time_t kHour = 60 * kMinute;
constexpr std::time_t kDay = 24 * kHour;
const std::map<std::string, std::time_t> kUnits{
    {"second", 1}, {"minute", kMinute}, {"hour", kHour}, {"day", kDay}, {"week", 7 * kDay}};

// "15 minutes", "15m", "2 days".
std::optional<std::time_t> parse_duration(const std::string& text) {
  const std::size_t letters = std::min(text.find_first_not_of("0123456789. +"), text.size());
  const std::optional<double> count = parse_number(trim(std::string_view(text).substr(0, letters)));
  std::string word = to_lower(trim(std::string_view(text).substr(letters)));
  if (word.size() > 1 && word.ends_with('s')) word.pop_back();
  if (count == 0 && word.empty()) return 0;
  for (const auto& [unit, length] : kUnits) {
    if (count && *count <= 1e6 && !word.empty() && unit.starts_with(word))
      return std::llround(*count * static_cast<double>(length));
  }
  return std::nullopt;
}

std::time_t read_duration(const Yaml& value) {
  const std::optional<std::time_t> seconds = parse_duration(value.text());
  if (!seconds)
    value.fail("expected a length of time, such as 15 minutes or 2 days, found '" + excerpt(value.text(), 40) + "'");
  return *seconds;
}

Amount read_amount(const Yaml& value) {
  const std::string text = value.text();
  const bool is_share = text.ends_with('%');
  const std::optional<double> number =
      parse_number(trim(std::string_view(text).substr(0, text.size() - (is_share ? 1 : 0))));
  if (!number || *number < 0 || *number > (is_share ? 100 : 1e9))
    value.fail("expected a percentage such as 10%, or a number of points, found '" + excerpt(text, 40) + "'");
  return {is_share ? *number / 100 : *number, is_share};
}

// A date, or how much longer.
void read_extension_end(const Yaml& value, Extension& extension) {
  if (const auto more = parse_duration(value.text())) {
    extension.more = *more;
  } else {
    extension.until = read_deadline(value);
  }
}

Extension read_extension(const Yaml& entry) {
  entry.refuse_unknown_keys({"id", "name", "problem", "deadline", "days", "hours"});
  Extension extension{read_person(entry), entry["problem"].text()};
  const bool has_length = entry["days"] || entry["hours"];
  if (has_length == static_cast<bool>(entry["deadline"]))
    entry.fail("it needs either a 'deadline', or 'days' or 'hours'");
  if (!has_length) extension.until = read_deadline(entry["deadline"]);
  extension.more = std::llround(entry["days"].number(0, 1000).value_or(0) * kDay +
                                entry["hours"].number(0, 10000).value_or(0) * kHour);
  return extension;
}

// How far the clocks were put forward between the two. A day is one of the calendar's, though it have 25 hours.
std::time_t clock_change(std::time_t from, std::time_t to) {
  std::tm first{};
  std::tm second{};
  return localtime_r(&to, &second)->tm_gmtoff - localtime_r(&from, &first)->tm_gmtoff;
}

std::time_t units_begun(std::time_t seconds, std::time_t unit) { return (seconds + unit - 1) / unit; }

}  // namespace

Moment read_moment(const Yaml& value) {
  const std::string text = value.text();
  const std::optional<Moment> moment = parse_moment(text);
  if (!moment || !moment->is_english) {
    value.fail(
        "expected a date such as 2026-03-01 23:59, with an offset such as +01:00 unless it is local time; found '" +
        excerpt(text, 40) + "'");
  }
  return *moment;
}

PersonRef read_person(const Yaml& entry) {
  PersonRef who{entry["id"].text(), entry["name"].text(), entry.where()};
  if (who.id.empty() && who.name.empty()) entry.fail("it needs an 'id' or a 'name'");
  return who;
}

void read_late_policy(const Yaml& late, LatePolicy& policy) {
  late.refuse_unknown_keys({"penalty", "per", "grace", "cap", "extensions"});
  if (late["penalty"]) policy.penalty = read_amount(late["penalty"]);
  if (late["cap"]) policy.cap = read_amount(late["cap"]);
  if (late["grace"]) policy.grace = read_duration(late["grace"]);
  if (const Yaml& per = late["per"]) {
    if (!kUnits.contains(per.text()) && per.text() != "once") per.fail("expected minute, hour, day, week or once");
    policy.unit = per.text() == "once" ? "" : per.text();
    policy.unit_length = policy.unit.empty() ? 0 : kUnits.at(policy.unit);
  }
  const Yaml& extensions = late["extensions"];
  if (!extensions.is_map()) {
    for (const Yaml& entry : extensions.items()) policy.extensions.push_back(read_extension(entry));
    return;
  }
  for (const Yaml& entry : extensions.entries())
    read_extension_end(entry, policy.extensions.emplace_back(Extension{{entry.key(), entry.key(), entry.where()}}));
}

std::time_t extended_deadline(const Extension& extension, std::time_t deadline) {
  const std::time_t later = deadline + extension.more;
  return std::max(deadline,
                  extension.until.value_or(later - (extension.more % kDay == 0 ? clock_change(deadline, later) : 0)));
}

Lateness judge_lateness(const LatePolicy& policy, std::time_t deadline, std::time_t handed_in, double earned) {
  const std::time_t late = handed_in - deadline;
  if (late <= 0) return {};
  const std::string when = ": handed in " + moment_text(handed_in) + ", due " + moment_text(deadline);
  if (late <= policy.grace) return {0, "within the grace" + when};
  const std::string unit = !policy.unit.empty() ? policy.unit : late > kDay ? "day" : late > kHour ? "hour" : "minute";
  const std::time_t count = std::max<std::time_t>(
      units_begun(late + (kUnits.at(unit) >= kDay ? clock_change(deadline, handed_in) : 0), kUnits.at(unit)), 1);
  const double penalty = policy.penalty.of(earned) * static_cast<double>(policy.unit_length > 0 ? count : 1);
  return {std::max(std::min({penalty, earned, policy.cap ? policy.cap->of(earned) : earned}), 0.0),
          plural(count, unit) + " late" + when};
}

std::string rate_text(const LatePolicy& policy) {
  const auto text = [](const Amount& amount) {
    return amount.is_share ? to_text(100 * amount.value) + "% of the score"
                           : to_text(amount.value) + (amount.value == 1 ? " point" : " points");
  };
  return text(policy.penalty) + (policy.unit.empty() ? "" : " for each " + policy.unit + " begun") +
         (policy.cap ? ", and at most " + text(*policy.cap) : "");
}

}  // namespace gavel
