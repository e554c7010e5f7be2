// Compares an output with the answer, token by token, as the Kattis default output validator does.
// It is called as testlib checkers are, but needs no testlib.h:  checker INPUT OUTPUT ANSWER

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

namespace {

const bool kCaseSensitive = false;
const bool kSpaceSensitive = false;
// A tolerance below 0 is not in force.
const double kAbsoluteTolerance = -1;
const double kRelativeTolerance = -1;

// The longest run of spaces, or of other characters, that comes next.
std::string read_run(std::streambuf& file, bool spaces) {
  std::string run;
  while (file.sgetc() != EOF && (std::isspace(file.sgetc()) != 0) == spaces) run += static_cast<char>(file.sbumpc());
  return run;
}

void skip_byte_order_mark(std::streambuf& file) {
  char start[3] = {};
  if (file.sgetn(start, 3) != 3 || std::string(start, 3) != "\xEF\xBB\xBF") file.pubseekpos(0);
}

bool parse(const std::string& token, double& value) {
  if (token.empty() || token.find_first_not_of("0123456789+-.eE") != std::string::npos) return false;
  char* end = nullptr;
  value = std::strtod(token.c_str(), &end);
  return *end == '\0' && std::isfinite(value);
}

bool matches(const std::string& got, const std::string& wanted) {
  double a = 0;
  double b = 0;
  if ((kAbsoluteTolerance >= 0 || kRelativeTolerance >= 0) && parse(wanted, b)) {
    return parse(got, a) && (std::fabs(a - b) <= kAbsoluteTolerance ||
                             (kRelativeTolerance >= 0 && std::fabs(a - b) <= kRelativeTolerance * std::fabs(b)));
  }
  const auto same = [](unsigned char x, unsigned char y) {
    return kCaseSensitive ? x == y : std::tolower(x) == std::tolower(y);
  };
  return got.size() == wanted.size() && std::equal(got.begin(), got.end(), wanted.begin(), same);
}

std::string shown(const std::string& token) {
  return token.empty() ? "the end of the file" : '"' + token.substr(0, 40) + '"';
}

int finish(int code, const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  return code;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) return finish(3, "FAIL usage: checker INPUT OUTPUT ANSWER");
  std::filebuf output;
  std::filebuf answer;
  if (!answer.open(argv[3], std::ios::in | std::ios::binary)) return finish(3, "FAIL cannot open the answer");
  if (!output.open(argv[2], std::ios::in | std::ios::binary))
    return finish(2, "wrong output format there is no output file");
  skip_byte_order_mark(output);
  skip_byte_order_mark(answer);
  for (long line = 1, tokens = 0;; ++tokens) {
    const std::string gap = read_run(output, true);
    if (read_run(answer, true) != gap && kSpaceSensitive)
      return finish(1, "wrong answer line " + std::to_string(line) + ": the spaces differ");
    line += std::count(gap.begin(), gap.end(), '\n');
    const std::string got = read_run(output, false);
    const std::string wanted = read_run(answer, false);
    if (got.empty() && wanted.empty()) return finish(0, "ok " + std::to_string(tokens) + " tokens");
    if (!matches(got, wanted)) {
      return finish(
          1, "wrong answer line " + std::to_string(line) + ": expected " + shown(wanted) + ", got " + shown(got));
    }
  }
}
