#include "runner/classroom/intake/names.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "runner/base/text.hpp"
#include "runner/classroom/intake/dates.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestId = 18;
constexpr std::size_t kLongestVersion = 3;
constexpr std::size_t kShortestInsideWord = 5;

bool is_number(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }
bool is_id(std::string_view text) { return is_number(text) && text.size() <= kLongestId && text[0] != '0'; }

enum class Kind { separator, digit, lower, upper, other_script };

Kind kind_of(char c) {
  if (static_cast<unsigned char>(c) >= 0x80) return Kind::other_script;
  if (is_digit(c)) return Kind::digit;
  if (to_lower(c) != c) return Kind::upper;
  return c >= 'a' && c <= 'z' ? Kind::lower : Kind::separator;
}

struct Word {
  std::string text;  // in lower case
  std::size_t begin = 0;

  std::size_t end() const { return begin + text.size(); }
};

// "myLink_game2" is my, link, game, 2.
std::vector<Word> words_in(std::string_view name) {
  std::vector<Word> words;
  Kind before = Kind::separator;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const Kind kind = kind_of(name[at]);
    if (kind != Kind::separator) {
      if (kind != before && (kind != Kind::lower || before != Kind::upper)) words.push_back({.begin = at});
      words.back().text += to_lower(name[at]);
    }
    before = kind;
  }
  return words;
}

struct Mention {
  std::string problem;
  std::size_t begin = 0;
  std::size_t end = 0;
};

// As whole words, so that the problem "a" is not found in "main", nor "p1" in "p10". A long name may be part of one.
std::optional<Mention> find_mention(const std::vector<Word>& words, const std::string& problem,
                                    std::string_view spelling) {
  std::string wanted;
  for (const Word& word : words_in(spelling)) wanted += word.text;
  if (wanted.empty()) return std::nullopt;
  for (auto first = words.begin(); first != words.end(); ++first) {
    std::string joined;
    for (auto last = first; last != words.end() && joined.size() < wanted.size(); ++last) {
      joined += last->text;
      if (joined == wanted) return Mention{problem, first->begin, last->end()};
    }
  }
  for (const Word& word : words) {
    const std::size_t at = wanted.size() < kShortestInsideWord ? word.text.npos : word.text.find(wanted);
    if (at != word.text.npos && !is_number(wanted))
      return Mention{problem, word.begin + at, word.begin + at + wanted.size()};
  }
  return std::nullopt;
}

// Without those that lie inside a longer one, as "pusher" does in "pusherhard".
std::vector<Mention> find_mentions(std::string_view name, const std::vector<ProblemName>& problems) {
  for (const ProblemName& problem : problems) {
    if (to_lower(problem.name) == to_lower(name)) return {{problem.name, 0, name.size()}};
  }
  const std::vector<Word> words = words_in(name);
  std::vector<Mention> all;
  for (const ProblemName& problem : problems) {
    std::vector<std::string> spellings{problem.title, problem.name};
    spellings.insert(spellings.end(), problem.other_titles.begin(), problem.other_titles.end());
    for (const std::string& spelling : spellings) {
      if (auto mention = find_mention(words, problem.name, spelling)) {
        all.push_back(std::move(*mention));
        break;
      }
    }
  }
  std::vector<Mention> longest;
  std::ranges::copy_if(all, std::back_inserter(longest), [&](const Mention& inner) {
    return std::ranges::none_of(all, [&](const Mention& outer) {
      return outer.begin <= inner.begin && inner.end <= outer.end && outer.end - outer.begin > inner.end - inner.begin;
    });
  });
  return longest;
}

std::string_view trim_separators(std::string_view text) {
  while (!text.empty() && contains(" _-.+", text.substr(0, 1))) text.remove_prefix(1);
  while (!text.empty() && contains(" _-.+", text.substr(text.size() - 1))) text.remove_suffix(1);
  return text;
}

// Words that mark an attempt, and where they put it among the numbered ones; 0 if they do not say.
std::optional<long> attempt_word(const std::string& word) {
  static const std::map<std::string, long> words{
      {"attempt", 0},    {"try", 0},         {"v", 0},        {"ver", 0},     {"version", 0},
      {"submission", 0}, {"copy", 0},        {"副本", 0},     {"old", -1},    {"backup", -1},
      {"bak", -1},       {"draft", -1},      {"旧", -1},      {"new", 1000},  {"新", 1000},
      {"fixed", 1000},   {"resubmit", 1000}, {"final", 2000}, {"最终", 2000}, {"最终版", 2000}};
  const auto found = words.find(word);
  return found == words.end() ? std::nullopt : std::optional(found->second);
}

bool is_date(const std::vector<Word>& words, std::size_t at) {
  const auto has_digits = [&](std::size_t index, std::size_t count) {
    return index < words.size() && is_number(words[index].text) && words[index].text.size() == count;
  };
  return has_digits(at, 4) && has_digits(at + 1, 2) && has_digits(at + 2, 2);
}

}  // namespace

std::optional<PlatformName> parse_moodle(std::string_view name) {
  constexpr std::string_view kMark = "_assignsubmission_";
  const std::size_t mark = name.find(kMark);
  if (mark == name.npos) return std::nullopt;
  const std::size_t id = std::min(name.substr(0, mark).rfind('_'), mark);
  const std::string_view number = id == mark ? "" : name.substr(id + 1, mark - id - 1);
  if (id == mark ? mark == 0 : !is_number(number)) return std::nullopt;
  const std::size_t rest = name.find('_', mark + kMark.size());
  return PlatformName{.contestant = std::string(name.substr(0, id)),
                      .id = std::string(number),
                      .rest = std::string(rest == name.npos ? "" : name.substr(rest + 1))};
}

std::optional<PlatformName> parse_canvas(std::string_view name) {
  std::vector<std::string> parts = split(name, '_');
  // With anonymous grading: [LATE_]anon_aB3xY_501_sum.py.
  if (const auto anon = parts.begin() + (to_lower(parts[0]) == "late" ? 1 : 0);
      parts.end() - anon >= 4 && *anon == "anon" && anon[1].size() == 5 && is_id(anon[2]) &&
      !(is_id(anon[1]) && parts.size() > 4 && is_id(anon[3]))) {
    return PlatformName{"anon_" + anon[1], anon[1], join({anon + 3, parts.end()}, "_"), std::stoull(anon[2]),
                        anon != parts.begin()};
  }
  // From a quiz: leeann12_question_34_56_sum.py.
  if (const auto word = std::ranges::find(parts, "question"); word != parts.begin() && parts.end() - word >= 4) {
    const std::size_t digits = word[-1].find_last_not_of("0123456789") + 1;
    if (is_id(word[1]) && is_id(word[2]) && is_id(word[-1].substr(digits))) {
      word[1] = word[-1].substr(digits);
      word[-1].resize(digits);
      parts.erase(digits == 0 && word - 1 != parts.begin() ? word - 1 : word, word + 1);
    }
  }
  for (auto id = parts.begin() + 1; parts.end() - id >= 2; ++id) {
    const bool typed_in = id[1] == "text.html" || id[1] == "link.html";
    if (!is_id(*id) || !(typed_in || (is_id(id[1]) && parts.end() - id >= 3))) continue;
    const bool late = id - parts.begin() >= 2 && to_lower(id[-1]) == "late";
    return PlatformName{.contestant = join({parts.begin(), id - (late ? 1 : 0)}, "_"),
                        .id = *id,
                        .rest = join({id + (typed_in ? 1 : 2), parts.end()}, "_"),
                        .upload = typed_in ? 0 : std::stoull(id[1]),
                        .late = late};
  }
  return std::nullopt;
}

std::optional<PlatformName> parse_blackboard(std::string_view name) {
  // The word before the time is "attempt", in the course's language.
  static const RE2 form(R"((?s)(.+_.+?)_[^_\d]+_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt))");
  PlatformName found;
  std::string time;
  if (!RE2::FullMatch({name.data(), name.size()}, form, &found.contestant, &time, &found.rest)) return std::nullopt;
  const std::optional<Moment> moment = parse_moment(time);
  if (!moment) return std::nullopt;
  found.handed_in = moment->first;
  return found;
}

bool is_test_name(std::string_view stem) {
  const std::vector<Word> words = words_in(stem);
  const auto says_so = [](const Word& word) { return contains(" test tests tester ", " " + word.text + " "); };
  return !words.empty() && (says_so(words.front()) || says_so(words.back()));
}

NameParts parse_name(std::string_view stem, const std::vector<ProblemName>& problems) {
  NameParts parts;
  // The "(2)" of a second download is never the problem "2", but it may be the end of a problem's own name.
  const std::size_t bracket = stem.rfind('(');
  const bool numbered = bracket != stem.npos && bracket > 0 && stem.ends_with(')') &&
                        is_number(stem.substr(bracket + 1, stem.size() - bracket - 2));
  const auto ends_stem = [&](std::string_view spelling) {
    return spelling.size() > stem.size() - bracket && to_lower(stem).ends_with(to_lower(spelling));
  };
  parts.says_attempt = numbered && std::ranges::none_of(problems, [&](const ProblemName& problem) {
                         return ends_stem(problem.name) || ends_stem(problem.title);
                       });
  const std::vector<Mention> mentions =
      find_mentions(stem.substr(0, parts.says_attempt ? bracket : stem.npos), problems);
  for (const Mention& mention : mentions) parts.problems.push_back(mention.problem);
  parts.without_problem = stem;
  if (mentions.size() == 1) {
    const std::string before(trim_separators(stem.substr(0, mentions[0].begin)));
    const std::string after(trim_separators(stem.substr(mentions[0].end)));
    parts.without_problem = before + (before.empty() || after.empty() ? "" : "_") + after;
  }

  const std::vector<Word> words = words_in(parts.without_problem);
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at].text;
    if (const auto place = attempt_word(word)) {
      parts.says_attempt = true;
      if (*place != 0) parts.version.push_back(*place);
    } else if (is_number(word) && (word.size() <= kLongestVersion || is_date(words, at))) {
      parts.version.push_back(std::stol(word));
    } else if (word == "main") {
      parts.says_main = true;
    } else {
      parts.rest += word;
    }
  }
  return parts;
}

}  // namespace gavel
