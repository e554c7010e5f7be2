#include "runner/author/small/secret_tests.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "runner/base/descriptors.hpp"

namespace gavel {
namespace {

// Fewer tokens than this turn up in any input.
constexpr std::size_t kTokensOfWholeTest = 3;
// A run of tokens with this many different characters is seldom the same by chance.
constexpr std::size_t kRecognisableCharacters = 6;

std::string without_spaces(std::string_view text) {
  std::string rest(text);
  std::erase_if(rest, is_space);
  return rest;
}

// With single spaces around each token, and one spelling for each number.
std::string in_plain_form(std::string_view text) {
  std::string plain = " ";
  for (const std::string& token : split_words(text)) {
    const std::optional<double> number = parse_number(token);
    plain += (number ? fmt::format("{}", *number) : token) + " ";
  }
  return plain;
}

}  // namespace

SecretTests::SecretTests(const Task& task) {
  const auto is_small = [](std::string_view text) { return without_spaces(text).size() <= kLongestSmallInput; };
  for (const TestCase& test : task.tests) {
    if (test.shared) continue;
    files_.push_back(test.input);
    const Fd file = open_file(test.input);
    if (!is_small(read_start(file.get(), kib(4)))) continue;
    const std::string text = read_whole(file.get());
    if (!is_small(text)) continue;
    unspaced_.insert(without_spaces(text));
    plain_.insert(in_plain_form(text));
    if (split_words(text).size() >= kTokensOfWholeTest) longer_.push_back(in_plain_form(text));
  }
}

bool SecretTests::has_one_in(std::string_view input) const {
  const std::string plain = in_plain_form(input);
  return unspaced_.contains(without_spaces(input)) || plain_.contains(plain) ||
         std::ranges::any_of(longer_, [&](const std::string& test) { return contains(plain, test); });
}

bool SecretTests::contain_any(const std::vector<std::string>& parts) const {
  std::vector<std::string> choices;
  choices.reserve(parts.size());
  for (const std::string& part : parts) choices.push_back(replace_all(RE2::QuoteMeta(part), "\\ ", "\\s+"));
  const RE2 any(join(choices, "|"), RE2::Latin1);
  return !any.ok() || std::ranges::any_of(files_, [&](const fs::path& file) {
    return RE2::PartialMatch(read_whole(open_file(file).get()), any);
  });
}

std::vector<std::string> recognisable_parts(std::string_view input, std::string_view description) {
  const std::vector<std::string> tokens = split_words(input);
  std::vector<std::string> parts;
  for (auto first = tokens.begin(); first != tokens.end(); ++first) {
    std::set<char> characters;
    auto end = first;
    for (; end != tokens.end() && characters.size() < kRecognisableCharacters; ++end) {
      if (find_word(description, *end).empty()) characters.insert(end->begin(), end->end());
    }
    if (characters.size() >= kRecognisableCharacters) parts.push_back(join({first, end}, " "));
  }
  return parts;
}

}  // namespace gavel
