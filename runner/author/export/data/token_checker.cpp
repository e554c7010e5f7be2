// Compares an output with the answer, as gavel does for this problem.
// It is called as testlib checkers are, but needs no testlib.h:  checker INPUT OUTPUT ANSWER
// With kIsKattis it is an output validator:                      checker INPUT ANSWER FEEDBACK_FOLDER < OUTPUT

#include <fstream>
#include <iostream>
#include <sstream>

#include "runner/model/rules/judges.hpp"

namespace {

using namespace gavel::judges;

const bool kIsKattis = false;
// The name of another judge's comparison. If there is none, or it rejects the answer itself, the settings below decide.
const std::string kJudge = "";
const std::string kLayout = "tokens";
const bool kCaseSensitive = false;
const bool kForgivesByteOrderMark = true;
const Tolerance kTolerance = {-1, -1};

// NaN, which is close to nothing, unless it is a finite decimal number.
double decimal(Text token) {
  const std::string text(token);
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  const bool is_decimal = !text.empty() && text.find_first_not_of("0123456789+-.eE") == Text::npos;
  return is_decimal && *end == '\0' && std::isfinite(value) ? value : NAN;
}

bool tokens_agree(Text got, Text wanted) {
  if (kCaseSensitive ? got == wanted : same_in_any_case(got, wanted)) return true;
  const double error = std::abs(decimal(got) - decimal(wanted));
  return error <= kTolerance.absolute ||
         (kTolerance.relative >= 0 && error <= kTolerance.relative * std::abs(decimal(wanted)));
}

bool gaps_agree(Text got, Text wanted, bool is_first, bool is_last) {
  const auto line_ends = [](Text gap) { return std::count(gap.begin(), gap.end(), '\n'); };
  const auto last_line = [](Text gap) { return gap.substr(gap.rfind('\n') + 1); };
  if (kLayout == "exact") return got == wanted;
  if (kLayout == "whole_lines") return is_last ? same_but_for_trailing("\n")(got, wanted) : got == wanted;
  if (kLayout == "tokens" || is_last) return true;
  if (kLayout == "nonempty_lines") return is_first || (line_ends(got) > 0) == (line_ends(wanted) > 0);
  return line_ends(got) == line_ends(wanted) && (kLayout == "line_tokens" || last_line(got) == last_line(wanted));
}

Result compare_tokens(Text output, Text answer) {
  const auto take_gap = [](Text& rest) { return take(rest, rest.find_first_not_of(kSpaces)); };
  const auto take_token = [](Text& rest) { return take(rest, rest.find_first_of(kSpaces)); };
  for (bool is_first = true;; is_first = false) {
    const Mismatch gaps{take_gap(output), take_gap(answer)};
    const Mismatch tokens{take_token(output), take_token(answer)};
    if (!tokens_agree(tokens.got, tokens.wanted)) return tokens;
    if (!gaps_agree(gaps.got, gaps.wanted, is_first, tokens.got.empty())) return gaps;
    if (tokens.got.empty()) return std::nullopt;
  }
}

Result compare(Text output, Text answer) {
  if (kJudge.empty()) return compare_tokens(output, answer);
  const Rule& rule = rule_named(kJudge);
  const Result mismatch = rule(output, answer, kTolerance);
  return mismatch && rule(answer, answer, kTolerance) ? compare_tokens(output, answer) : mismatch;
}

std::string read_text(std::istream& file, bool drops_mark) {
  std::ostringstream bytes;
  bytes << file.rdbuf();
  std::string text = bytes.str();
  if (drops_mark && text.compare(0, 3, "\xEF\xBB\xBF") == 0) text.erase(0, 3);
  if (kJudge.empty() && kLayout == "whole_lines") text.erase(std::remove(text.begin(), text.end(), '\r'), text.end());
  return text;
}

std::string shown(Text part) {
  if (part.empty()) return "nothing more";
  return without_trailing(part, kSpaces).empty() ? "other spacing" : '"' + std::string(part.substr(0, 40)) + '"';
}

}  // namespace

int main(int argc, char** argv) {
  enum Code { kAccepted = 0, kRejected = 1, kFailed = 3 };
  const auto finish = [&](Code code, const std::string& message) -> int {
    std::cerr << message << '\n';
    if (!kIsKattis || code == kFailed) return code;
    std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << message << '\n';
    return code == kAccepted ? 42 : 43;
  };
  if (argc < 4) return finish(kFailed, "FAIL expected three arguments");
  std::ios::sync_with_stdio(false);
  std::ifstream answer_file(argv[kIsKattis ? 2 : 3], std::ios::binary);
  if (!answer_file) return finish(kFailed, "FAIL cannot open the answer");
  std::ifstream output_file(kIsKattis ? "" : argv[2], std::ios::binary);
  const std::string answer = read_text(answer_file, true);
  const std::string output = read_text(kIsKattis ? std::cin : output_file, kForgivesByteOrderMark);
  const Result mismatch = output == answer ? Result() : compare(output, answer);
  if (!mismatch) return finish(kAccepted, "ok the output fits the answer");
  const auto line = 1 + std::count(output.data(), mismatch->got.data(), '\n');
  return finish(kRejected, "wrong answer line " + std::to_string(line) + ": expected " + shown(mismatch->wanted) +
                               ", got " + shown(mismatch->got));
}
