#include "runner/engine/setting_value.hpp"

#include <charconv>

#include "runner/base/error.hpp"
#include "runner/classroom/course/course_file.hpp"
#include "runner/model/comparison.hpp"

namespace gavel {

Arguments SettingValue::words() const { return split_words(node_ ? join(node_.texts(), " ") : typed_); }

double SettingValue::number(double low, double high) const {
  const std::optional<double> value = parse_number(text());
  if (!value || *value < low || *value > high) refuse("a number from " + to_text(low) + " to " + to_text(high), text());
  return *value;
}

std::uint64_t SettingValue::whole(std::uint64_t low, std::uint64_t high) const {
  const std::string digits = text();
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size() || value < low || value > high)
    refuse("a whole number from " + std::to_string(low) + " to " + std::to_string(high), digits);
  return value;
}

std::map<std::string, LimitChange> SettingValue::limit_changes() const {
  constexpr const char* kWanted = "LANGUAGE=FACTORx or LANGUAGE=NUMBER, such as python3=3x";
  std::map<std::string, LimitChange> changes;
  const auto add = [&](const std::string& language, const std::string& amount) {
    const std::optional<LimitChange> change = parse_limit_change(amount);
    if (!change) refuse(kWanted, language + "=" + amount);
    changes[language] = *change;
  };
  if (node_.is_map()) {
    for (const Yaml& entry : node_.entries()) add(entry.key(), entry.text());
    return changes;
  }
  for (const std::string& item : split_words(replace_all(join(words(), " "), ",", " "))) {
    const std::vector<std::string> parts = split(item, '=');
    if (parts.size() != 2) refuse(kWanted, item);
    add(parts[0], parts[1]);
  }
  return changes;
}

fs::path SettingValue::path() const { return !node_ || text() == "-" ? fs::path(text()) : path_from(course_, node_); }

fs::path SettingValue::program() const {
  const bool is_word = is_standard_checker(text()) || text() == kNoProgram;
  return is_word && !is_file(path()) ? fs::path(text()) : path();
}

void SettingValue::refuse(const std::string& wanted, const std::string& given) const {
  throw InputError("--" + name_ + " takes " + wanted + ", not '" + given + "'");
}

}  // namespace gavel
