#include "runner/spec/language/pattern.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <unordered_set>
#include <utility>

namespace gavel::spec {
namespace {

// Each as pairs of a first and a last character.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> kNamedClasses{
    {{"[:alpha:]", "azAZ"},
     {"[:digit:]", "09"},
     {"[:alnum:]", "azAZ09"},
     {"[:lower:]", "az"},
     {"[:upper:]", "AZ"},
     {"[:space:]", "\t\r  "},
     {"[:blank:]", "\t\t  "},
     {"[:punct:]", "!/:@[`{~"},
     {"[:print:]", " ~"},
     {"[:graph:]", "!~"},
     {"[:xdigit:]", "09afAF"},
     {"[:cntrl:]", "\x01\x1f\x7f\x7f"}}};

class PatternParser {
 public:
  explicit PatternParser(std::string_view text) : rest_(text) {}

  Pattern whole() {
    Pattern pattern = choice(0);
    if (!rest_.empty()) throw std::invalid_argument("a ')' has no '('");
    return pattern;
  }

 private:
  static constexpr int kDeepest = 30;

  bool accept(std::string_view text) {
    if (rest_.substr(0, text.size()) != text) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  unsigned char take(const char* otherwise) {
    if (rest_.empty()) throw std::invalid_argument(otherwise);
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return static_cast<unsigned char>(c);
  }

  static Pattern unwrapped(Pattern pattern) { return pattern.parts.size() == 1 ? pattern.parts[0] : pattern; }

  Pattern choice(int depth) {
    Pattern pattern{Pattern::Kind::choice};
    do {
      Pattern sequence;
      while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')') sequence.parts.push_back(repeated(depth));
      pattern.parts.push_back(unwrapped(std::move(sequence)));
    } while (accept("|"));
    return unwrapped(std::move(pattern));
  }

  Pattern repeated(int depth) {
    if (depth > kDeepest) throw std::invalid_argument("it is nested too deeply");
    Pattern pattern = atom(depth);
    while (!rest_.empty() && std::string_view("*+?{").find(rest_[0]) != std::string_view::npos) {
      if (++depth > kDeepest) throw std::invalid_argument("it is nested too deeply");
      const unsigned char sign = take("");
      Pattern repeat{Pattern::Kind::repeat, {}, {}, sign == '+' ? 1 : 0, sign == '?' ? 1 : Pattern::kAny};
      if (sign == '{') bounds(repeat);
      repeat.parts.push_back(std::move(pattern));
      pattern = std::move(repeat);
    }
    return pattern;
  }

  void bounds(Pattern& repeat) {
    const auto number = [&](std::int64_t otherwise) {
      std::optional<std::int64_t> value;
      while (!rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9') {
        value = std::min(value.value_or(0) * 10 + (take("") - '0'), Pattern::kAny);
      }
      return value.value_or(otherwise);
    };
    repeat.fewest = number(-1);
    repeat.most = accept(",") ? number(Pattern::kAny) : repeat.fewest;
    if (!accept("}") || repeat.fewest < 0 || repeat.most < repeat.fewest) {
      throw std::invalid_argument("a count must look like {3}, {3,} or {3,5}");
    }
  }

  Pattern atom(int depth) {
    const unsigned char c = take("");
    if (c == '^') return {};
    if (c == '$') return {Pattern::Kind::input_end};
    if (c == '*' || c == '+' || c == '?' || c == '{') throw std::invalid_argument("there is nothing to repeat");
    if (c == '(') {
      Pattern inner = choice(depth + 1);
      take("a '(' is not closed");
      return inner;
    }
    Pattern pattern{Pattern::Kind::character};
    if (c == '.') {
      pattern.characters.set();
    } else if (c == '[') {
      pattern.characters = bracket();
    } else {
      pattern.characters.set(c == '\\' ? take("it ends in a backslash") : c);
    }
    return pattern;
  }

  Characters bracket() {
    Characters characters;
    const auto add = [&](int first, int last) {
      if (first > last) throw std::invalid_argument("a range of characters runs backwards");
      for (int c = first; c <= last; ++c) characters.set(c);
    };
    const bool negated = accept("^");
    do {
      const auto* named = std::find_if(kNamedClasses.begin(), kNamedClasses.end(),
                                       [&](const auto& entry) { return accept(entry.first); });
      if (named != kNamedClasses.end()) {
        for (std::size_t i = 0; i < named->second.size(); i += 2) add(named->second[i], named->second[i + 1]);
        continue;
      }
      const unsigned char first = take("a '[' is not closed");
      add(first, rest_.substr(0, 2) != "-]" && accept("-") ? take("a '[' is not closed") : first);
    } while (!accept("]"));
    if (negated) characters.flip();
    if (characters.none()) throw std::invalid_argument("a '[' leaves no character");
    return characters;
  }

  std::string_view rest_;
};

// In rising order, each once.
using Positions = std::vector<std::size_t>;

Positions in_order(Positions positions) {
  std::sort(positions.begin(), positions.end());
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  return positions;
}

Positions match_ends(const Pattern& pattern, std::string_view text, Positions starts);

Positions run_ends(const Characters& characters, std::size_t fewest, std::size_t most, std::string_view text,
                   const Positions& starts) {
  Positions ends;
  std::size_t end = 0;
  for (const std::size_t start : starts) {
    for (end = std::max(end, start); end < text.size() && end - start < most && has(characters, text[end]);) ++end;
    for (std::size_t at = std::max(start + fewest, ends.empty() ? 0 : ends.back() + 1); at <= end; ++at) {
      ends.push_back(at);
    }
  }
  return ends;
}

Positions repeat_ends(const Pattern& repeat, std::string_view text, Positions starts) {
  const Pattern& part = repeat.parts[0];
  if (part.kind == Pattern::Kind::character) return run_ends(part.characters, repeat.fewest, repeat.most, text, starts);
  for (std::int64_t count = 0; count < repeat.fewest; ++count) {
    Positions next = match_ends(part, text, starts);
    if (next == starts) break;
    starts = std::move(next);
  }
  std::unordered_set<std::size_t> reached(starts.begin(), starts.end());
  for (std::int64_t count = repeat.fewest; count < repeat.most && !starts.empty(); ++count) {
    for (const std::size_t end : match_ends(part, text, std::exchange(starts, {}))) {
      if (reached.insert(end).second) starts.push_back(end);
    }
  }
  return in_order({reached.begin(), reached.end()});
}

// Where a match can end, if it may begin at any of `starts`.
Positions match_ends(const Pattern& pattern, std::string_view text, Positions starts) {
  if (starts.empty()) return starts;
  Positions ends;
  switch (pattern.kind) {
    case Pattern::Kind::character:
      return run_ends(pattern.characters, 1, 1, text, starts);
    case Pattern::Kind::repeat:
      return repeat_ends(pattern, text, std::move(starts));
    case Pattern::Kind::input_end:
      return starts.back() == text.size() ? Positions{text.size()} : ends;
    case Pattern::Kind::sequence:
      for (const Pattern& part : pattern.parts) starts = match_ends(part, text, std::move(starts));
      return starts;
    case Pattern::Kind::choice:
      for (const Pattern& part : pattern.parts) {
        for (const std::size_t end : match_ends(part, text, starts)) ends.push_back(end);
      }
  }
  return in_order(std::move(ends));
}

struct Sampler {
  const PickNumber& pick;
  std::size_t room;
  std::string text{};
  std::int64_t fuel = 20'000'000;  // a pattern may ask for more than can be written

  void add(const Pattern& pattern) {
    const auto any_of = [&](const auto& items) -> const auto& {
      return items[pick(0, static_cast<std::int64_t>(items.size()) - 1, false)];
    };
    --fuel;
    if (pattern.kind == Pattern::Kind::character) {
      text += any_of(usable(pattern.characters));
    } else if (pattern.kind == Pattern::Kind::choice) {
      add(any_of(pattern.parts));
    } else if (pattern.kind == Pattern::Kind::repeat) {
      const Pattern& part = pattern.parts[0];
      const std::string letters = usable(part.characters);
      const std::int64_t count = pick(pattern.fewest, pattern.most, true);
      for (std::int64_t i = 0; i < count && --fuel > 0 && (i < pattern.fewest || text.size() < room); ++i) {
        letters.empty() ? add(part) : text.push_back(any_of(letters));
      }
    } else {
      for (const Pattern& part : pattern.parts) add(part);
    }
  }
};

}  // namespace

std::string usable(const Characters& characters) {
  std::string letters;
  for (char c = ' '; c <= '~'; ++c) {
    if (has(characters, c)) letters += c;
  }
  for (int c = 0; letters.empty() && characters.any(); ++c) {
    if (characters[c]) letters += static_cast<char>(c);
  }
  return letters;
}

Pattern parse_pattern(std::string_view text) { return PatternParser(text).whole(); }

std::optional<std::size_t> longest_match(const Pattern& pattern, std::string_view text) {
  const Positions ends = match_ends(pattern, text, {0});
  return ends.empty() ? std::nullopt : std::optional(ends.back());
}

std::string sample(const Pattern& pattern, const PickNumber& pick, std::size_t room) {
  Sampler sampler{pick, room};
  sampler.add(pattern);
  return std::move(sampler.text);
}

}  // namespace gavel::spec
