#pragma once

// Other judges' comparisons, each with the same verdicts as that judge's own code, oddities included. This file is
// C++17 on the standard library alone, because `gavel export` writes it into a stand-alone checker.

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace gavel::judges {

using Text = std::string_view;

// The parts of the output and of the answer that do not agree. One is empty where its text has ended.
struct Mismatch {
  Text got;
  Text wanted;
};
using Result = std::optional<Mismatch>;

// One below 0 is not in force.
struct Tolerance {
  double absolute = -1;
  double relative = -1;
};

constexpr Text kSpaces = " \t\n\v\f\r";
constexpr Text kTestlibSpaces = " \t\n\r";
constexpr Text kLineEnds = "\r\n";

inline Text without_trailing(Text text, Text characters) {
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

// Takes up to this many bytes from the start of `rest`.
inline Text take(Text& rest, std::size_t count) {
  const Text taken = rest.substr(0, count);
  rest.remove_prefix(taken.size());
  return taken;
}

enum class Skip { nothing, empty_last, empty, blank };

// The pieces into which single separators cut a text.
class Pieces {
 public:
  Pieces(Text text, Text separators, Skip skip) : rest_(text), separators_(separators), skip_(skip) {}

  std::optional<Text> next() {
    while (!ended_) {
      const Text piece = take(rest_, rest_.find_first_of(separators_));
      ended_ = take(rest_, 1).empty();
      if (!is_skipped(piece)) return piece;
    }
    return std::nullopt;
  }

  Text rest() const { return rest_; }

 private:
  bool is_skipped(Text piece) const {
    if (skip_ == Skip::blank) return without_trailing(piece, kSpaces).empty();
    return piece.empty() && (skip_ == Skip::empty || (skip_ == Skip::empty_last && ended_));
  }

  Text rest_;
  Text separators_;
  Skip skip_;
  bool ended_ = false;
};

// Cuts both texts alike. They must have as many pieces, and each pair must agree.
template <typename Agree>
Result compare_pieces(Text output, Text answer, Text separators, Skip skip, const Agree& agree) {
  Pieces ours(output, separators, skip);
  Pieces theirs(answer, separators, skip);
  while (true) {
    const std::optional<Text> got = ours.next();
    const std::optional<Text> wanted = theirs.next();
    if (!got && !wanted) return std::nullopt;
    if (!got || !wanted || !agree(*got, *wanted))
      return Mismatch{got.value_or(ours.rest()), wanted.value_or(theirs.rest())};
  }
}

inline bool same_words(Text got, Text wanted) {
  return !compare_pieces(got, wanted, kSpaces, Skip::empty, std::equal_to<>());
}

inline bool same_in_any_case(Text got, Text wanted) {
  return std::equal(got.begin(), got.end(), wanted.begin(), wanted.end(),
                    [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); });
}

inline auto same_but_for_trailing(Text characters) {
  return
      [=](Text got, Text wanted) { return without_trailing(got, characters) == without_trailing(wanted, characters); };
}

inline bool is_within_share(double got, double wanted, double share) {
  const double one_end = wanted * (1 - share);
  const double other_end = wanted * (1 + share);
  return std::min(one_end, other_end) <= got && got <= std::max(one_end, other_end);
}

// DMOJ. A carriage return ends a line of its own.

inline Result dmoj_standard(Text output, Text answer, Tolerance) {
  return compare_pieces(output, answer, kLineEnds, Skip::blank, same_words);
}

inline Result dmoj_rstripped(Text output, Text answer, Tolerance) {
  return compare_pieces(output, answer, kLineEnds, Skip::nothing, same_but_for_trailing(kSpaces));
}

// As Python's float() reads it: with "inf", "nan" and "1_000", but not in hexadecimal.
inline std::optional<double> python_float(Text word) {
  const auto is_digit_at = [&](std::size_t at) { return at < word.size() && word[at] >= '0' && word[at] <= '9'; };
  std::string plain;
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (word[at] != '_' || !is_digit_at(at - 1) || !is_digit_at(at + 1)) plain += word[at];
  }
  char* end = nullptr;
  const double value = std::strtod(plain.c_str(), &end);
  if (end != plain.c_str() + plain.size() || word.find_first_of("xX(") != Text::npos) return std::nullopt;
  return value;
}

inline Result dmoj_floats(Text output, Text answer, Tolerance tolerance) {
  const auto words_agree = [&](Text got_word, Text wanted_word) {
    const std::optional<double> wanted = python_float(wanted_word);
    if (!wanted) return got_word == wanted_word;
    const double got = python_float(got_word).value_or(NAN);
    if (tolerance.absolute < 0) return is_within_share(got, *wanted, tolerance.relative);
    return std::abs(got - *wanted) <= tolerance.absolute ||
           (std::abs(*wanted) >= tolerance.relative && std::abs(1 - got / *wanted) <= tolerance.relative);
  };
  return compare_pieces(output, answer, kLineEnds, Skip::empty, [&](Text got, Text wanted) {
    return !compare_pieces(got, wanted, kSpaces, Skip::empty, words_agree);
  });
}

// Hydro. Empty lines at the end are forgiven by default, but not those that hold a space.

inline Result hydro_default(Text output, Text answer, Tolerance) {
  return compare_pieces(without_trailing(output, kLineEnds), without_trailing(answer, kLineEnds), "\n",
                        Skip::empty_last, same_but_for_trailing(" \t\r"));
}

inline Result hydro_strict(Text output, Text answer, Tolerance) {
  return compare_pieces(output, answer, "\n", Skip::empty_last, same_but_for_trailing("\r"));
}

// LemonLime reads a line or a word in pieces of 32 bytes, and knows of a file's end only once it has run into it.
class LemonReader {
 public:
  explicit LemonReader(Text text) : rest_(text) {}

  Text piece_of_line() {
    pass_line_end();
    return piece_before(kLineEnds);
  }

  Text piece_of_word() {
    while (!rest_.empty() && kSpaces.find(rest_.front()) != Text::npos) {
      if (!pass_line_end()) take(rest_, 1);
    }
    return piece_before(kSpaces);
  }

  bool ended = false;
  long line = 1;

 private:
  bool pass_line_end() {
    if (rest_.empty() || kLineEnds.find(rest_.front()) == Text::npos) return false;
    take(rest_, rest_.substr(0, 2) == "\r\n" ? 2 : 1);
    ++line;
    return true;
  }

  Text piece_before(Text separators) {
    constexpr std::size_t kLongest = 32;
    const Text piece = take(rest_, std::min(rest_.substr(0, kLongest).find_first_of(separators), kLongest));
    ended = rest_.empty() && piece.size() < kLongest;
    return piece;
  }

  Text rest_;
};

// The output may have more line ends at its end than the answer, but not fewer.
inline Result lemon_lines(Text output, Text answer, Tolerance) {
  for (LemonReader ours(output), theirs(answer); !ours.ended;) {
    const Mismatch pair{ours.piece_of_line(), theirs.piece_of_line()};
    if (pair.got != pair.wanted || (ours.ended && !theirs.ended)) return pair;
  }
  return std::nullopt;
}

inline Result lemon_words(Text output, Text answer, Tolerance) {
  for (LemonReader ours(output), theirs(answer);;) {
    const Mismatch pair{ours.piece_of_word(), theirs.piece_of_word()};
    if (pair.got != pair.wanted) return pair;
    if (ours.ended && theirs.ended) return std::nullopt;
    if (ours.line != theirs.line) return pair;
  }
}

// Both are read by scanf(), and any one character may follow a number of the answer.
inline Result lemon_reals(Text output, Text answer, Tolerance tolerance) {
  const auto open = [](Text text) {
    void* bytes = const_cast<char*>(text.empty() ? "" : text.data());
    std::unique_ptr<FILE, int (*)(FILE*)> file(fmemopen(bytes, text.size(), "r"), std::fclose);
    if (!file) throw std::bad_alloc();
    return file;
  };
  const auto ours = open(output);
  const auto theirs = open(answer);
  long double most = 1;
  for (long digits = std::lround(-std::log10(tolerance.absolute)); digits > 0; --digits) most *= 0.1;
  while (true) {
    const Mismatch pair{output.substr(std::ftell(ours.get())), answer.substr(std::ftell(theirs.get()))};
    long double got = 0;
    long double wanted = 0;
    // NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): what scanf() takes is the rule
    const int found = std::fscanf(ours.get(), "%Lf", &got);
    if (std::fscanf(theirs.get(), "%Lf%*c", &wanted) != found || found == 0) return pair;
    // NOLINTEND(bugprone-unchecked-string-to-number-conversion)
    if (found == EOF) return std::nullopt;
    const long double error = std::abs(got - wanted);
    if (std::isnan(got) != std::isnan(wanted) || std::isinf(got) != std::isinf(wanted)) return pair;
    if (error > most && error > most * std::abs(wanted)) return pair;
  }
}

// testlib's standard checkers.

using Rule = std::function<Result(Text output, Text answer, Tolerance)>;
using WordsAgree = std::function<bool(Text got, Text wanted)>;

inline Rule each_word(const WordsAgree& agree) {
  return [=](Text output, Text answer, Tolerance) {
    return compare_pieces(output, answer, kTestlibSpaces, Skip::empty, agree);
  };
}

inline Rule one_word(const WordsAgree& agree) {
  return [=](Text output, Text answer, Tolerance) -> Result {
    Pieces words(output, kTestlibSpaces, Skip::empty);
    if (!words.next() || words.next()) return Mismatch{output, answer};
    return compare_pieces(output, answer, kTestlibSpaces, Skip::empty, agree);
  };
}

// An integer has one spelling only, so its digits can be held against those of the bounds.
inline WordsAgree same_integer(Text least, Text most) {
  return [=](Text got, Text wanted) {
    const bool is_negative = got.front() == '-';
    const Text digits = got.substr(is_negative ? 1 : 0);
    const Text bound = is_negative ? least : most;
    if (got != wanted || digits.empty() || digits.find_first_not_of("0123456789") != Text::npos) return false;
    if (digits.front() == '0') return got == "0";
    return bound.empty() || got.size() < bound.size() || (got.size() == bound.size() && got <= bound);
  };
}

inline bool same_yes_or_no(Text got, Text wanted) {
  return same_in_any_case(got, wanted) && (same_in_any_case(got, "yes") || same_in_any_case(got, "no"));
}

// NaN if it is no number.
inline double testlib_real(Text word) {
  double value = 0;
  int length = 0;
  if (word.find_first_not_of("0123456789+-.eE") != Text::npos) return NAN;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): what scanf() takes is the rule
  const bool is_read = std::sscanf(std::string(word).c_str(), "%lf%n", &value, &length) == 1;
  return is_read && static_cast<std::size_t>(length) == word.size() ? value : NAN;
}

constexpr double kTestlibSlack = 1e-15;

inline WordsAgree absolutely_within(double most) {
  return [=](Text got_word, Text wanted_word) {
    const double got = testlib_real(got_word);
    const double wanted = testlib_real(wanted_word);
    return got == wanted || std::abs(got - wanted) <= most + kTestlibSlack;
  };
}

inline WordsAgree absolutely_or_relatively_within(double most) {
  return [=](Text got_word, Text wanted_word) {
    constexpr double kInfinite = 1e300;
    const double got = testlib_real(got_word);
    const double wanted = testlib_real(wanted_word);
    if (std::abs(got) > kInfinite || std::abs(wanted) > kInfinite)
      return (got > kInfinite && wanted > kInfinite) || (got < -kInfinite && wanted < -kInfinite);
    return std::abs(got - wanted) <= most + kTestlibSlack || is_within_share(got, wanted, most + kTestlibSlack);
  };
}

// A carriage return without a line feed is dropped, and the byte after it is taken whatever it is.
inline std::string take_testlib_line(Text& rest) {
  std::string line;
  for (Text byte = take(rest, 1); !byte.empty(); byte = take(rest, 1)) {
    if (byte == "\r") byte = rest.empty() ? "\xFF" : take(rest, 1);
    if (byte == "\n") break;
    line += byte;
  }
  return line;
}

// The output may have any white space after the answer's last line, and may lack the empty lines at its end.
inline Rule each_line(const WordsAgree& agree) {
  return [=](Text output, Text answer, Tolerance) -> Result {
    while (!answer.empty()) {
      const Mismatch pair{output, answer};
      const std::string wanted = take_testlib_line(answer);
      if (wanted.empty() && answer.empty()) break;
      if (!agree(take_testlib_line(output), wanted)) return pair;
    }
    take(output, output.find_first_not_of(kTestlibSpaces));
    return output.empty() ? Result() : Mismatch{output, answer};
  };
}

inline const Rule& rule_named(const std::string& name) {
  static const std::map<std::string, Rule> rules{
      {"dmoj_standard", dmoj_standard},
      {"dmoj_rstripped", dmoj_rstripped},
      {"dmoj_floats", dmoj_floats},
      {"hydro_default", hydro_default},
      {"hydro_strict", hydro_strict},
      {"lemon_lines", lemon_lines},
      {"lemon_words", lemon_words},
      {"lemon_reals", lemon_reals},
      {"wcmp", each_word(std::equal_to<>())},
      {"ncmp", each_word(same_integer("-9223372036854775808", "9223372036854775807"))},
      {"icmp", one_word(same_integer("-2147483648", "2147483647"))},
      {"hcmp", one_word(same_integer("", ""))},
      {"yesno", one_word(same_yes_or_no)},
      {"nyesno", each_word(same_yes_or_no)},
      {"lcmp", each_line(same_words)},
      {"fcmp", each_line(std::equal_to<>())},
      {"rcmp4", each_word(absolutely_or_relatively_within(1e-4))},
      {"rcmp6", each_word(absolutely_or_relatively_within(1e-6))},
      {"rcmp9", each_word(absolutely_or_relatively_within(1e-9))},
      {"dcmp", one_word(absolutely_or_relatively_within(1e-6))},
      {"rcmp", one_word(absolutely_within(1.5e-6))},
      {"acmp", one_word(absolutely_within(1.5e-6))},
      {"rncmp", each_word(absolutely_within(1.5e-5))}};
  return rules.at(name);
}

}  // namespace gavel::judges
