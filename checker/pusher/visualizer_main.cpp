// A Kattis output visualizer, which writes judgeimage.svg, and its steps to judgeimage.steps:
//   visualizer INPUT ANSWER FEEDBACK_DIR [loop] < OUTPUT

#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "checker/pusher/feedback.hpp"
#include "checker/pusher/files.hpp"
#include "checker/pusher/picture.hpp"

int main(int argc, char** argv) {
  const std::vector<std::string> args(argv + 1, argv + argc);
  if (args.size() < 3) {
    std::fputs("Usage: visualizer INPUT ANSWER FEEDBACK_DIR [loop] < OUTPUT\n", stderr);
    return 2;
  }
  try {
    const pusher::Cases cases = pusher::load_cases(args[0]);
    const pusher::Judgement judgement = pusher::review_output(cases, stdin, args[1]).judgement;
    const bool loops = args.size() > 3 && args[3] == "loop";
    const std::string picture = pusher::draw_replay(cases.boards[judgement.case_index], judgement, loops);
    const bool saved = pusher::save_text(args[2] + "/judgeimage.svg", picture) &&
                       pusher::save_text(args[2] + "/judgeimage.steps", pusher::list_steps(judgement));
    return saved ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
