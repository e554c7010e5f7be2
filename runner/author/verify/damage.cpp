#include "runner/author/verify/damage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/spec/language/value.hpp"

namespace gavel {
namespace {

std::vector<std::string_view> tokens_of(std::string_view text, std::size_t most = SIZE_MAX) {
  constexpr std::string_view kBlanks = " \t\r\n";
  std::vector<std::string_view> tokens;
  for (std::size_t at = text.find_first_not_of(kBlanks); at != text.npos && tokens.size() < most;) {
    tokens.push_back(text.substr(at, text.find_first_of(kBlanks, at) - at));
    at = text.find_first_not_of(kBlanks, at + tokens.back().size());
  }
  return tokens;
}

// Empty unless it is a number.
std::string one_more(std::string_view token) {
  if (token.empty() || spec::number_length(token) != token.size()) return {};
  const spec::Value sum = calculate('+', spec::parse_decimal(token), spec::Integer(1));
  return sum.exists() ? to_text(sum) : "";
}

// `count` is the input's first token, which is often the most that an index may be.
std::vector<std::string> substitutes_for(std::string_view token, std::string_view count) {
  std::vector<std::string> all{"0",   "-1", one_more(token), one_more(count), "2147483647", "99999999999999999999",
                               "word"};
  if (one_more(token).empty()) {
    all.insert(all.end(), {std::string(token) + token.back(), std::string(token.substr(1))});
  } else if (contains(token, ".")) {
    all.emplace_back("nan");
  }
  std::erase(all, "");
  return all;
}

}  // namespace

std::vector<DamagedAnswer> damage(std::string_view input, std::string_view answer, std::size_t places) {
  const std::vector<std::string_view> tokens = tokens_of(answer);
  const std::vector<std::string_view> first = tokens_of(input, 1);
  const auto shown = [](std::string_view token) { return excerpt(token, 24); };
  std::vector<DamagedAnswer> made;
  std::set<std::string> seen{join(split_words(answer), " ")};
  places = std::min(places, tokens.size());
  for (std::size_t place = 0; place < places; ++place) {
    // The first two often say what follows.
    const std::size_t index = place < 2 ? place : 1 + (place - 1) * (tokens.size() - 2) / (places - 2);
    const std::string_view token = tokens[index];
    const std::string_view before = answer.substr(0, token.data() - answer.data());
    const auto add = [&](std::string_view last, const std::string& instead, const std::string& change) {
      std::string text = std::string(before) + instead + std::string(last.end(), answer.end());
      if (!seen.insert(join(split_words(text), " ")).second) return;
      made.push_back({std::move(text), fmt::format("line {}: {}", std::ranges::count(before, '\n') + 1, change)});
    };
    std::vector<std::string> substitutes = substitutes_for(token, first.empty() ? "" : first[0]);
    if (index > 0) substitutes.emplace_back(tokens[index - 1]);
    for (const std::string& other : substitutes) add(token, other, shown(other) + " for " + shown(token));
    add(token, "", shown(token) + " left out");
    add(token, fmt::format("{0} {0}", token), shown(token) + " twice");
    if (index + 1 == tokens.size()) continue;
    const std::string_view next = tokens[index + 1];
    add(next, fmt::format("{}{}{}", next, std::string_view(token.end(), next.begin()), token),
        shown(token) + " and " + shown(next) + " swapped");
  }
  return made;
}

}  // namespace gavel
