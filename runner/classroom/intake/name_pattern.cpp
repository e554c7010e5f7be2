#include "runner/classroom/intake/name_pattern.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/classroom/intake/dates.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestAttempt = 9;

// Returns whether the text can be that field's.
bool take_field(const std::string& field, std::string_view text, PlatformName& found) {
  if (field == "name") found.contestant = text;
  if (field == "file") found.rest = text;
  if (field == "id" || field == "email") {
    found.id = text;
    return !contains(text, " ") && (field == "id" || contains(text, "@"));
  }
  if (field == "attempt") {
    if (text.size() > kLongestAttempt || !std::ranges::all_of(text, is_digit)) return false;
    found.attempt = std::stol(std::string(text));
  }
  if (field == "time") {
    const std::optional<Moment> moment = parse_moment(text);
    if (!moment) return false;
    found.handed_in = moment->first;
  }
  return true;
}

}  // namespace

// Each field takes as little as it can.
struct NamePattern::Search {
  const std::vector<Piece>& pieces;
  std::string_view name;
  bool is_folder;
  PlatformName found;
  std::set<std::pair<std::size_t, std::size_t>> tried;

  // A date may have words in any language, so "Lee - Mar 1, 2026" would pass for one.
  bool has_words_before_time(std::size_t index, std::string_view text) const {
    const std::size_t end = index > 0 && pieces[index].field == "time" ? text.find(pieces[index - 1].after) : text.npos;
    return end != text.npos && std::ranges::none_of(text.substr(0, end), is_digit) && parse_moment(text.substr(end));
  }

  bool takes(std::size_t index, std::string_view text) {
    return !has_words_before_time(index, text) && take_field(pieces[index].field, text, found);
  }

  bool fits_from(std::size_t index, std::size_t at) {
    if (index == pieces.size()) return at == name.size();
    if (!tried.emplace(index, at).second) return false;
    const std::string& after = pieces[index].after;
    for (std::size_t end = name.find(after, at + 1); end != name.npos; end = name.find(after, end + 1)) {
      if (takes(index, name.substr(at, end - at)) && fits_from(index + 1, end + after.size())) return true;
    }
    found.rest.clear();
    const bool may_end = is_folder && index + 2 == pieces.size() && pieces.back().field == "file";
    return may_end && at < name.size() && takes(index, name.substr(at));
  }
};

NamePattern::NamePattern(std::string_view text) {
  static const std::vector<std::string> known{"id", "email", "name", "time", "attempt", "file", "*"};
  const std::vector<std::string> parts = split(text, '{');
  if (!parts.empty()) start_ = parts[0];
  const auto has = [&](const std::string& field) { return std::ranges::count(pieces_, field, &Piece::field) > 0; };
  for (std::size_t index = 1; index < parts.size(); ++index) {
    const std::size_t end = parts[index].find('}');
    const std::string field = parts[index].substr(0, end);
    if (end == std::string::npos || std::ranges::count(known, field) == 0)
      throw InputError("expected a field out of {" + join(known, "}, {") + "}, found '{" + parts[index] + "'");
    if (field != "*" && has(field)) throw InputError("{" + field + "} stands twice");
    if (!pieces_.empty() && pieces_.back().after.empty())
      throw InputError("nothing stands between {" + pieces_.back().field + "} and {" + field + "}");
    pieces_.push_back({field, parts[index].substr(end + 1)});
  }
  if (!has("id") && !has("email") && !has("name")) throw InputError("it needs {id}, {email} or {name}");
}

std::optional<PlatformName> NamePattern::match(std::string_view name, bool is_folder) const {
  Search search{pieces_, name, is_folder};
  if (!name.starts_with(start_) || !search.fits_from(0, start_.size())) return std::nullopt;
  if (search.found.rest.empty() && !is_folder) search.found.rest = "main" + fs::path(name).extension().native();
  return search.found;
}

const std::vector<NamePattern>& usual_name_patterns() {
  static const std::vector<NamePattern> patterns{NamePattern("{id} - {name} - {time} - {file}"),  // Brightspace
                                                 NamePattern("{email}_{attempt}_{file}")};        // Autolab
  return patterns;
}

}  // namespace gavel
