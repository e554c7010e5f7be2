#include "runner/spec/draft/properties.hpp"

#include <algorithm>
#include <numeric>
#include "runner/spec/draft/notation.hpp"

namespace gavel::spec {
namespace {

bool looks_prime(std::int64_t number) {
  constexpr std::int64_t kLargestTried = 100;
  for (std::int64_t divisor = 2; divisor < std::min(number, kLargestTried); ++divisor) {
    if (number % divisor == 0) return false;
  }
  return number > 1;
}

// Nothing for letters that would need an escape.
std::string letter_class(const Characters& letters) {
  std::string all = usable(letters);
  if (all.find_first_of("\\\"[]^") != std::string::npos) return "";
  // A '-' goes first, where it makes no range.
  std::ranges::stable_partition(all, [](char letter) { return letter == '-'; });
  return "[" + all + "]";
}

// From "00" up to these two digits.
std::string two_digits_up_to(int most) {
  const std::string tens = std::to_string(most / 10);
  if (most % 10 == 9) return "[0-" + tens + "][0-9]";
  const std::string last = tens + "[0-" + std::to_string(most % 10) + "]";
  return most < 10 ? last : "([0-" + std::to_string(most / 10 - 1) + "][0-9]|" + last + ")";
}

}  // namespace

std::string find_property(const Column& column, const std::string& name) {
  constexpr std::size_t kEnoughDistinct = 9;
  constexpr std::size_t kMostListed = 4;
  std::map<std::int64_t, std::size_t> times;
  for (const Sample& sample : column.samples) ++times[sample.own.number];
  if (times.size() < 2 || times.contains(kNoNumber)) return "";
  const auto all = [&](const auto& test) { return std::ranges::all_of(times, test); };
  const bool has_gaps = times.rbegin()->first - times.begin()->first >= std::ssize(times);
  if (times.size() <= kMostListed && has_gaps && all([](const auto& each) { return each.second >= 8; })) {
    std::string text;
    for (const auto& each : times) text += (text.empty() ? "" : " or ") + name + " == " + std::to_string(each.first);
    return text;
  }
  if (times.size() < kEnoughDistinct) return "";
  // Whoever wrote tests with 1 and -1 would have written one with 0.
  if (times.contains(-1) && times.contains(1) && !times.contains(0)) return name + " != 0";
  if (all([](const auto& each) { return looks_prime(each.first); })) return "prime(" + name + ")";
  if (all([](const auto& each) { return each.first % 2 != 0; })) return name + " % 2 != 0";
  std::int64_t divisor = 0;
  for (const auto& each : times) divisor = std::gcd(divisor, each.first);
  return divisor > 1 ? name + " % " + std::to_string(divisor) + " == 0" : "";
}

std::vector<std::string> find_letter_rules(const Column& column, const std::string& name) {
  constexpr std::size_t kEnoughTexts = 10;
  std::vector<std::string> rules;
  if (column.count < kEnoughTexts || column.length.high < 5 || column.words.size() < 5 || column.letters.count() < 2)
    return rules;
  if (column.first_letters.count() == 1) rules.push_back(name + "[1] == " + in_quotes(usable(column.first_letters)));
  for (const char letter : column.single_letters.any() ? usable(column.single_letters) : "")
    rules.push_back("sum(l in 1..len(" + name + "): " + name + "[l] == " + in_quotes({&letter, 1}) + ") == 1");
  return rules;
}

std::string find_pattern(const Column& column) {
  constexpr std::size_t kEnoughTexts = 3;
  const std::vector<Characters>& places = column.places;
  if (column.length.low != column.length.high || places.size() < 2 || column.count < kEnoughTexts) return "";
  Characters digits;
  for (char digit = '0'; digit <= '9'; ++digit) digits.set(static_cast<unsigned char>(digit));
  const auto is_digit_at = [&](std::size_t place) { return place < places.size() && (places[place] & ~digits).none(); };
  // Some place must share no letter with any other, or else be a mark between numbers.
  const auto is_apart = [&](const Characters& letters) {
    const bool is_mark =
        letters.count() == 1 && (column.letters & ~digits & ~letters).none() && (letters & digits).none();
    return is_mark ||
           (column.count > 2 * column.letters.count() &&
            std::ranges::count_if(places, [&](const Characters& other) { return (other & letters).any(); }) == 1);
  };
  if (std::ranges::none_of(places, is_apart)) return "";

  std::string pattern;
  for (std::size_t place = 0; place < places.size(); ++place) {
    if (is_digit_at(place) && is_digit_at(place + 1) && !is_digit_at(place + 2) && !is_digit_at(place - 1)) {
      pattern += two_digits_up_to(column.most_two_digits[place++]);
    } else if (const std::string letters = letter_class(places[place]); !letters.empty()) {
      pattern += letters;
    } else {
      return "";
    }
  }
  return pattern;
}

}  // namespace gavel::spec
