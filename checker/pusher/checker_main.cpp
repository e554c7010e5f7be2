// The special judge as a program, in two calling conventions:
//   checker INPUT ANSWER FEEDBACK_DIR < OUTPUT    Kattis: exits 42 or 43, and explains in that folder
//   checker INPUT OUTPUT [ANSWER [REPORT]]        testlib: exits 0 to 3, and explains on stderr
// The answer file never decides a verdict.

#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "checker/common/input_error.hpp"
#include "checker/pusher/drawing.hpp"
#include "checker/pusher/feedback.hpp"
#include "checker/pusher/files.hpp"
#include "checker/pusher/judge.hpp"

namespace pusher {
namespace {

constexpr int kKattisAccepted = 42;
constexpr int kKattisRejected = 43;
constexpr int kKattisBadInput = 3;
constexpr int kKattisFailure = 1;

struct TestlibVerdict {
  int exit_code;
  std::string message;
};

bool names_folder(const std::string& path) {
  if (path.empty()) return false;
  return path.back() == '/' || path.back() == '\\' || File(std::fopen((path + "/.").c_str(), "rb")) != nullptr;
}

int run_as_kattis(const std::string& input, const std::string& answer, const std::string& feedback_dir) {
  const std::string message_file = feedback_dir + "/judgemessage.txt";
  const auto fail = [&](const std::exception& error, int exit_code) {
    std::fprintf(stderr, "%s\n", error.what());
    save_text(message_file, std::string(error.what()) + '\n');
    return exit_code;
  };
  try {
    const Cases cases = load_cases(input);
    const Review review = review_output(cases, stdin, answer);
    const Judgement& judgement = review.judgement;
    if (judgement.fault == Fault::None) return kKattisAccepted;
    const std::string drawing = judgement.fault == Fault::ExtraOutput ? "" : '\n' + draw_board(judgement);
    // The verdict stands even if its explanation cannot be saved.
    save_text(message_file, judgement.reason + '\n' + drawing);
    save_text(feedback_dir + "/teammessage.txt", team_message(review) + '\n');
    save_text(feedback_dir + "/judgelocation.txt", location_text(cases, review));
    return kKattisRejected;
  } catch (const gavel::InputError& error) {
    return fail(error, kKattisBadInput);
  } catch (const std::exception& error) {
    return fail(error, kKattisFailure);
  }
}

TestlibVerdict testlib_verdict(const std::string& input, const std::string& output, const std::string& answer) {
  try {
    const Cases cases = load_cases(input);
    const File file(std::fopen(output.c_str(), "rb"));
    if (!file) return {2, "wrong output format the output file is missing"};
    const Judgement judgement = review_output(cases, file.get(), answer).judgement;
    if (judgement.fault == Fault::None) return {0, "ok " + counted(cases.boards.size(), "board") + " cleared"};
    for (const Fault fault :
         {Fault::NoAnswer, Fault::CutShort, Fault::BadStart, Fault::BadLetter, Fault::ExtraOutput}) {
      if (judgement.fault == fault) return {2, "wrong output format " + judgement.reason};
    }
    return {1, "wrong answer " + judgement.reason};
  } catch (const std::exception& error) {
    return {3, std::string("FAIL ") + error.what()};
  }
}

int run_checker(const std::vector<std::string>& args) {
  if (args.size() >= 3 && names_folder(args[2])) return run_as_kattis(args[0], args[1], args[2]);
  if (args.size() < 2) {
    std::fputs("FAIL usage: checker INPUT OUTPUT [ANSWER [REPORT]], or checker INPUT ANSWER FEEDBACK_DIR < OUTPUT\n",
               stderr);
    return 3;
  }
  const TestlibVerdict verdict = testlib_verdict(args[0], args[1], args.size() >= 3 ? args[2] : "");
  std::fprintf(stderr, "%s\n", verdict.message.c_str());
  if (args.size() >= 4) save_text(args[3], verdict.message + '\n');
  return verdict.exit_code;
}

}  // namespace
}  // namespace pusher

int main(int argc, char** argv) { return pusher::run_checker({argv + 1, argv + argc}); }
