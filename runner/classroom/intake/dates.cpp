#include "runner/classroom/intake/dates.hpp"

#include <re2/re2.h>
#include <unicode/dtfmtsym.h>
#include <unicode/locid.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestDate = 200;
constexpr int kFirstYear = 1990;
constexpr int kLastYear = 2200;
constexpr std::chrono::days kNear{300};

// Each name is its folded words between spaces.
using Names = std::vector<std::pair<std::string, int>>;
struct Vocabulary {
  Names months;
  Names weekdays;  // Sunday is 1
  Names halves{{" am ", 0}, {" a m ", 0}, {" pm ", 1}, {" p m ", 1}};
};

std::string spaced(std::string_view text) { return " " + join(folded_words(text), " ") + " "; }

void add_names(Names& names, const icu::UnicodeString* found, int count, int value) {
  for (const icu::UnicodeString& name : std::span(found, count)) {
    std::string text;
    text = spaced(name.toUTF8String(text));
    if (text.size() > 2 && std::ranges::none_of(text, is_digit)) names.emplace_back(text, value);
    ++value;
  }
}

Vocabulary vocabulary_of(const icu::Locale& locale) {
  using Symbols = icu::DateFormatSymbols;
  Vocabulary words;
  UErrorCode status = U_ZERO_ERROR;
  const Symbols symbols(locale, status);
  if (U_FAILURE(status) != 0) return words;
  int count = 0;
  for (const auto context : {Symbols::FORMAT, Symbols::STANDALONE}) {
    for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
      const icu::UnicodeString* months = symbols.getMonths(count, context, width);
      add_names(words.months, months, count, 1);
      const icu::UnicodeString* weekdays = symbols.getWeekdays(count, context, width);
      add_names(words.weekdays, weekdays, count, 0);
    }
  }
  const icu::UnicodeString* halves = symbols.getAmPmStrings(count);
  add_names(words.halves, halves, count, 0);
  for (const auto& [name, half] : Names(words.halves))
    words.halves.emplace_back(" " + replace_all(name, " ", "") + " ", half);
  return words;
}

const std::vector<Vocabulary>& all_vocabularies() {
  static const std::vector<Vocabulary> all = [] {
    std::vector<Vocabulary> found;
    int count = 0;
    const icu::Locale* locales = icu::Locale::getAvailableLocales(count);
    for (const icu::Locale& locale : std::span(locales, count)) {
      if (*locale.getCountry() == '\0') found.push_back(vocabulary_of(locale));
    }
    return found;
  }();
  return all;
}

bool explains_all(const Vocabulary& language, std::string words) {
  for (const Names* names : {&language.months, &language.weekdays, &language.halves}) {
    for (const auto& [name, value] : *names) words = replace_all(words, name, " ");
  }
  return trim(replace_all(words, " at ", " ")).empty();
}

std::string with_ascii_digits(std::string_view text) {
  icu::UnicodeString wide = icu::UnicodeString::fromUTF8(fold_text(text));
  for (int at = 0; at < wide.length(); ++at) {
    if (u_isdigit(wide[at]) != 0) wide.setCharAt(at, static_cast<char16_t>('0' + u_charDigitValue(wide[at])));
  }
  std::string plain;
  return wide.toUTF8String(plain);
}

// A date, without its time of day.
struct Pieces {
  std::vector<int> numbers;
  std::string words;  // spaced
  bool has_slash = false;
  std::optional<int> hour;
  int minute = 0;
  std::optional<int> second;
  std::optional<int> offset;  // in seconds east of UTC
};

void take_offset(std::string& text, Pieces& pieces) {
  static const RE2 offset(
      R"((\d:\d\d(?:[.,]\d+)?\s*(?:[ap]m)?)\s*(?:z|utc|gmt|(?:utc|gmt)?([+-])(\d\d?):?(\d\d)?)\s*$)");
  std::array<std::string, 4> parts;
  if (!RE2::PartialMatch(text, offset, parts.data(), &parts[1], &parts[2], &parts[3])) return;
  pieces.offset = (parts[1] == "-" ? -60 : 60) * (std::stoi("0" + parts[2]) * 60 + std::stoi("0" + parts[3]));
  RE2::Replace(&text, offset, "\\1");
}

void take_time(std::string& text, Pieces& pieces) {
  // The second has a dot, as in Finnish; the others are in files' names.
  static const std::array<RE2, 4> forms{RE2(R"((^|\D)(\d\d?)(?::| h |时|時|点)(\d\d)(?::(\d\d)(?:[.,]\d+)?)?)"),
                                        RE2(R"((\d{4}.*\s)(\d\d?)\.(\d\d)(?:\.(\d\d))?)"),
                                        RE2(R"((^\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)$)"),
                                        RE2(R"((\d{4},? |-\d\d[ _])(\d\d?)[_-]?(\d\d)(?:[_-]?(\d\d))?\b)")};
  for (const RE2& form : forms) {
    std::array<std::string, 4> parts;
    if (!RE2::PartialMatch(text, form, parts.data(), &parts[1], &parts[2], &parts[3])) continue;
    pieces.hour = std::stoi(parts[1]);
    pieces.minute = std::stoi(parts[2]);
    if (!parts[3].empty()) pieces.second = std::stoi(parts[3]);
    RE2::Replace(&text, form, parts[0] == "t" ? " " : "\\1 ");
    return;
  }
}

Pieces take_apart(std::string_view written) {
  std::string text = with_ascii_digits(written);
  Pieces pieces{.words = " "};
  take_offset(text, pieces);
  take_time(text, pieces);
  pieces.has_slash = contains(text, "/") || contains(text, "-");
  for (const std::string& word : folded_words(text)) {
    if (std::ranges::all_of(word, is_digit)) {
      pieces.numbers.push_back(word.size() > 4 ? -1 : std::stoi(word));
    } else {
      pieces.words += word + " ";
    }
  }
  return pieces;
}

struct Day {
  int year = 0;
  int month = 0;
  int day = 0;

  std::chrono::year_month_day civil() const { return std::chrono::year(year) / month / day; }
  bool exists() const {
    return year >= kFirstYear && year <= kLastYear && month >= 1 && month <= 12 && day >= 1 && day <= 31 &&
           civil().ok();
  }
  auto operator<=>(const Day&) const = default;
};

std::vector<Day> days_by_number(const Pieces& pieces, DayOrder order, std::optional<std::time_t> near) {
  const std::vector<int>& n = pieces.numbers;
  if (n[0] > 31) return {{n[0], n[1], n[2]}};
  const int year = n[2] < 100 ? n[2] + 2000 : n[2];
  std::vector<Day> days;
  if (order != DayOrder::month_first || !pieces.has_slash) days.push_back({year, n[1], n[0]});
  if (order != DayOrder::day_first && pieces.has_slash) days.push_back({year, n[0], n[1]});
  if (n[2] >= 100 || n[0] < 10) return days;
  days.push_back({n[0] + 2000, n[1], n[2]});
  const auto is_far = [&](const Day& day) {
    if (!near || !day.exists()) return true;
    return std::chrono::abs(std::chrono::sys_days(day.civil()) -
                            std::chrono::sys_seconds(std::chrono::seconds(*near))) > kNear;
  };
  if (!std::ranges::all_of(days, is_far)) std::erase_if(days, is_far);
  return days;
}

// The readings that explain most of the words.
struct Readings {
  std::vector<Day> by_number;  // whatever the language
  int merit = -1;
  std::set<std::pair<Day, int>> best;  // with the hour

  void add_in(const Vocabulary& language, const Pieces& pieces) {
    const auto is_there = [&](const auto& name) { return contains(pieces.words, name.first); };
    std::vector<Day> days = by_number;
    std::size_t longest = 0;  // "de" is short for December somewhere
    for (const auto& month : language.months) {
      if (pieces.numbers.size() != 2 || !is_there(month) || month.first.size() < longest) continue;
      if (std::exchange(longest, month.first.size()) < month.first.size()) days.clear();
      days.push_back({std::ranges::max(pieces.numbers), month.second, std::ranges::min(pieces.numbers)});
    }
    const auto half = std::ranges::find_if(language.halves, is_there);
    const bool has_half = half != language.halves.end() && pieces.hour && *pieces.hour <= 12;
    const int hour = has_half ? *pieces.hour % 12 + 12 * half->second : pieces.hour.value_or(0);
    for (const Day& day : days) {
      if (!day.exists()) continue;
      const auto weekday = static_cast<int>(std::chrono::weekday(day.civil()).c_encoding()) + 1;
      const auto names_it = [&](const auto& name) { return name.second == weekday && is_there(name); };
      const int own =
          (std::ranges::any_of(language.weekdays, names_it) ? 4 : 0) + (longest > 5 ? 2 : 0) + (has_half ? 1 : 0);
      if (own > merit) best.clear();
      if (own >= merit) best.emplace(day, hour);
      merit = std::max(merit, own);
    }
  }
};

}  // namespace

std::optional<Moment> parse_moment(std::string_view text, DayOrder order, std::optional<std::time_t> near) {
  // The short name of a time zone may mean several.
  static const RE2 zone(R"(\d:\d\d.*\b(?:[A-FH-Z][A-Z]{1,2}T|MESZ|MEZ|MSK|AoE)\s*$)");
  if (text.size() > kLongestDate || RE2::PartialMatch({text.data(), text.size()}, zone)) return std::nullopt;
  const Pieces pieces = take_apart(text);
  if (pieces.numbers.size() < 2 || pieces.numbers.size() > 3) return std::nullopt;
  static const Vocabulary english = vocabulary_of(icu::Locale::getEnglish());
  const bool is_english = explains_all(english, pieces.words);
  Readings readings;
  if (pieces.numbers.size() == 3) readings.by_number = days_by_number(pieces, order, near);
  readings.add_in(english, pieces);
  if (!is_english) {
    for (const Vocabulary& language : all_vocabularies()) readings.add_in(language, pieces);
  }
  if (readings.best.size() != 1) return std::nullopt;
  const Day day = readings.best.begin()->first;
  const int hour = readings.best.begin()->second;
  if (hour > 24 || pieces.minute > 59 || pieces.second.value_or(0) > 60) return std::nullopt;
  const auto at = [&](int hours, int minutes, int seconds) {
    std::tm parts{.tm_sec = seconds,
                  .tm_min = minutes,
                  .tm_hour = hours,
                  .tm_mday = day.day,
                  .tm_mon = day.month - 1,
                  .tm_year = day.year - 1900,
                  .tm_isdst = -1};
    return pieces.offset ? timegm(&parts) - *pieces.offset : std::mktime(&parts);
  };
  const std::time_t first = at(hour, pieces.minute, pieces.second.value_or(0));
  return Moment{first, pieces.hour ? first + (pieces.second ? 0 : 59) : at(23, 59, 59), is_english};
}

std::string moment_text(std::time_t time) {
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", localtime_r(&time, &parts))};
}

}  // namespace gavel
