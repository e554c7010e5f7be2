#include "runner/spec/generate/generate.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <sstream>

#include "runner/spec/draft/draft.hpp"
#include "runner/spec/examples.hpp"
#include "runner/spec/generate/random_writer.hpp"
#include "runner/spec/language/parse.hpp"
#include "runner/spec/shrink/mutate.hpp"
#include "runner/spec/shrink/shrink.hpp"
#include "runner/spec/validate/reader.hpp"

namespace gavel::spec {
namespace {

using Numbers = std::vector<long long>;

Numbers numbers_in(const std::string& input) {
  std::istringstream in(input);
  return {std::istream_iterator<long long>(in), {}};
}

std::vector<Description> examples() {
  std::vector<Description> all;
  all.reserve(kExampleSpecs.size() + kExampleChecktestdata.size());
  for (const char* source : kExampleSpecs) all.push_back(parse_spec(source));
  for (const char* source : kExampleChecktestdata) all.push_back(parse_checktestdata(source));
  return all;
}

Request request_for(int seed) {
  return {static_cast<std::uint64_t>(seed), 1 + seed % 30, seed % 2 == 0 ? Profile::mixed : Profile::small};
}

TEST(SpecGenerator, WhatIsGeneratedOrShrunkIsValid) {
  for (const Description& description : examples()) {
    std::set<std::string> inputs;
    for (int seed = 0; seed < 60; ++seed) {
      const std::string input = generate(description, request_for(seed));
      ASSERT_FALSE(validate(description, input)) << input;
      inputs.insert(input);
      if (seed % 10 != 9) continue;
      const auto keeps = [&](const std::string& smaller) {
        EXPECT_FALSE(validate(description, smaller)) << smaller;
        return std::hash<std::string>()(smaller) % 3 == 0;
      };
      EXPECT_FALSE(validate(description, shrink(description, input, {keeps})));
    }
    EXPECT_GT(inputs.size(), 30U);
  }
}

TEST(SpecGenerator, SizeRunsFromTheSmallestInputToTheLimits) {
  const Description array = parse_spec("n: 3..5000; a[n]: 0..9");
  const Description cases = parse_spec("t: 1..100; repeat t: { n: 1..5000; a[n]: 0..1 }; require sum(n) <= 5000");
  bool has_many_cases = false;
  bool has_huge_case = false;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    EXPECT_EQ(numbers_in(generate(array, {seed, 1}))[0], 3);
    EXPECT_EQ(numbers_in(generate(array, {seed, 100}))[0], 5000);
    const Numbers numbers = numbers_in(generate(cases, {seed, 100}));
    has_many_cases |= numbers[0] == 100;
    has_huge_case |= std::ranges::max(numbers) == 5000;
  }
  EXPECT_TRUE(has_many_cases);
  EXPECT_TRUE(has_huge_case);
}

TEST(SpecGenerator, APatternUnderASumCanTakeAllOfIt) {
  const Description description =
      parse_spec("t: 1..100; repeat t: { a: pattern \"[1-9][0-9]{0,1999}\" }; require sum(len(a)) <= 2000");
  bool has_long_number = false;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const std::string input = generate(description, {seed, 100});
    has_long_number |= input.size() > 1500 && std::ranges::count(input, '\n') < 5;
  }
  EXPECT_TRUE(has_long_number);
}

TEST(SpecGenerator, ManyDistinctStringsReachTheirLimit) {
  const Description description = parse_spec("n: 1..2e4; s[n]: string 1..5 of \"a-z\" distinct");
  int at_limit = 0;
  for (std::uint64_t seed = 0; seed < 6; ++seed)
    at_limit += generate(description, {seed, 100}).starts_with("20000\n") ? 1 : 0;
  EXPECT_GE(at_limit, 3);
}

TEST(SpecGenerator, MakesTheShapesThatUniformValuesMiss) {
  const Description array = parse_spec("a[20]: -1e9..1e9");
  const Description tree = parse_spec("tree 20");
  std::set<std::string> seen;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Numbers a = numbers_in(generate(array, {seed, 20}));
    const std::size_t kinds = std::set(a.begin(), a.end()).size();
    if (kinds == 1) seen.insert("constant");
    if (kinds == 20 && std::ranges::is_sorted(a)) seen.insert("rising");
    if (kinds == 20 && std::ranges::is_sorted(a, std::greater())) seen.insert("falling");
    if (std::ranges::count(a, -1'000'000'000) > 0 && std::ranges::count(a, 999'999'999) > 0) seen.insert("bounds");
    std::map<long long, int> degrees;
    int most = 0;
    for (const long long vertex : numbers_in(generate(tree, {seed, 20}))) most = std::max(most, ++degrees[vertex]);
    if (most == 2 || most == 19) seen.insert(most == 2 ? "path" : "star");
  }
  EXPECT_THAT(seen, ::testing::ElementsAre("bounds", "constant", "falling", "path", "rising", "star"));
}

TEST(SpecGenerator, SeesThatAnInputIsTooLargeWithoutWritingIt) {
  for (const std::string fields : {"grid n n of \".#\"", "a[n][n]: 0..9", "repeat n: s: pattern \"(ab|c){2000}\"",
                                   "a[n]: 10^2000..10^2001", "a[n * 99]: real 0..1 digits 20..20", "tree n * 900"}) {
    const Description description = parse_spec("n: 100000\n" + fields);
    Random random(1);
    RandomWriter writer(description, {}, 0, random);
    EXPECT_FALSE(writer.write()) << fields;
    EXPECT_EQ(writer.failure().cause, "the input grows too large") << fields;
    EXPECT_LT(writer.work(), 1000) << fields;
  }
}

TEST(SpecGenerator, SaysWhereNothingSatisfiesTheDescription) {
  for (const char* source :
       {"n: 1..9\nrequire n > 9", "n: 6..9\na[n]: 1..5 distinct", "n: 1..3, m: 7..9\ngraph n m simple"}) {
    try {
      ADD_FAILURE() << generate(parse_spec(source), {});
    } catch (const Mistake& mistake) {
      EXPECT_EQ(mistake.place.line, 2) << source;
    }
  }
}

struct Bug {
  const char* source;
  std::function<bool(const Numbers&)> shows;
  std::size_t tokens;  // the most that may be left
};

std::span<const long long> after(const Numbers& numbers, std::size_t count) {
  return std::span(numbers).subspan(count);
}

// Of "t, then cases of n, k and an array".
bool miscounts_sums_in_32_bits(const Numbers& numbers) {
  for (std::size_t at = 1; at < numbers.size(); at += 2 + numbers[at]) {
    std::multiset<long long> exact{0};
    std::multiset<long long> wrapped{0};
    long long sum = 0;
    std::size_t surplus = 0;
    for (const long long value : after(numbers, at + 2).first(numbers[at])) {
      sum += value;
      surplus += exact.count(sum - numbers[at + 1]) - wrapped.count(static_cast<int>(sum) - numbers[at + 1]);
      exact.insert(sum);
      wrapped.insert(static_cast<int>(sum));
    }
    if (surplus != 0) return true;
  }
  return false;
}

bool has_vertex_of_degree_three(const Numbers& numbers) {
  return std::ranges::any_of(after(numbers, 1),
                             [&](long long vertex) { return std::ranges::count(after(numbers, 1), vertex) > 2; });
}

// Of "n, q, then queries of a kind and a position".
bool asks_after_two_changes(const Numbers& numbers) {
  std::map<long long, int> changes;
  for (std::size_t at = 2; at < numbers.size(); at += 2) {
    if (numbers[at] == 2 && changes[numbers[at + 1]] > 1) return true;
    changes[numbers[at + 1]] += numbers[at] == 1 ? 1 : 0;
  }
  return false;
}

TEST(SpecShrinker, EndsOnAFewTokensInFewTries) {
  const char* array = "n: 1..2e5; a[n]: -1e9..1e9";
  const std::vector<Bug> bugs{
      {array, [](const Numbers& a) { return std::ranges::max(after(a, 1)) < 0; }, 2},
      {array, [](const Numbers& a) { return std::set(a.begin() + 1, a.end()).size() + 1 < a.size(); }, 3},
      {array, [](const Numbers& a) { return std::accumulate(a.begin() + 1, a.end(), 0LL) > INT32_MAX; }, 4},
      {array, [](const Numbers& a) { return !std::ranges::is_sorted(after(a, 1)); }, 3},
      {"t: 1..1e4; repeat t: n: 1..2e5, k: -1e9..1e9; a[n]: -1e9..1e9", miscounts_sums_in_32_bits, 7},
      {"n: 1..1e5; tree n", has_vertex_of_degree_three, 7},
      {"n, q: 1..1e5; repeat q: kind: 1..2, at: 1..n", asks_after_two_changes, 8}};
  for (const Bug& bug : bugs) {
    const Description description = parse_spec(bug.source);
    int found = 0;
    for (std::uint64_t seed = 0; seed < 3000 && found < 20; ++seed) {
      const std::string input = generate(description, {seed, 30});
      if (!bug.shows(numbers_in(input))) continue;
      ++found;
      int tries = 0;
      const std::string shrunk = shrink(description, input, {[&](const std::string& smaller) {
                                          ++tries;
                                          return bug.shows(numbers_in(smaller));
                                        }});
      EXPECT_LE(numbers_in(shrunk).size(), bug.tokens) << bug.source << "\n" << shrunk;
      EXPECT_LT(tries, 500) << bug.source << "\n" << input;
    }
    EXPECT_EQ(found, 20) << bug.source;
  }
}

TEST(SpecDraft, AcceptsItsTestsAndCanGenerate) {
  for (const Description& description : examples()) {
    std::vector<std::string> inputs;
    inputs.reserve(12);
    for (int seed = 0; seed < 12; ++seed) inputs.push_back(generate(description, request_for(seed)));
    const std::string source = draft({inputs.begin(), inputs.end()}).value_or(Draft()).seen;
    ASSERT_NE(source, "") << inputs.back();
    const Description drafted = parse_spec(source);
    for (const std::string& input : inputs) EXPECT_FALSE(validate(drafted, input, {Spacing::loose})) << source << input;
    EXPECT_NE(generate(drafted, {}), "") << source;
  }
}

TEST(SpecMutate, AnInputThatMayNotGrowKeepsItsCountsAndItsNumbers) {
  const Description description = parse_spec("t: 1..99; repeat t: n: 1..1000; a[n]: 0..1e9");
  for (const bool may_grow : {false, true}) {
    const std::string start = "2\n1\n4\n3\n5 1 2\n";
    std::string input = start;
    std::set<std::string> seen;
    bool has_grown = false;
    for (std::uint64_t seed = 0; seed < 200 && !has_grown; ++seed) {
      input = mutate(description, seed % 5 == 0 ? start : input, seed, may_grow).value_or(input);
      seen.insert(input);
      has_grown = input.size() > start.size() || std::ranges::max(numbers_in(input)) > 5;
    }
    EXPECT_EQ(has_grown, may_grow);
    EXPECT_TRUE(may_grow || seen.size() > 5);
  }
}

}  // namespace
}  // namespace gavel::spec
