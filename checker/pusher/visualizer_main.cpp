// A Kattis output visualizer, which writes judgeimage.svg:
//   visualizer INPUT ANSWER FEEDBACK_DIR [loop] < OUTPUT

#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "checker/pusher/files.hpp"
#include "checker/pusher/judge.hpp"
#include "checker/pusher/picture.hpp"

int main(int argc, char** argv) {
  const std::vector<std::string> args(argv + 1, argv + argc);
  if (args.size() < 3) {
    std::fputs("Usage: visualizer INPUT ANSWER FEEDBACK_DIR [loop] < OUTPUT\n", stderr);
    return 2;
  }
  try {
    const std::vector<pusher::Board> boards = pusher::load_boards(args[0]);
    const pusher::Judgement judgement = pusher::judge(boards, stdin);
    const bool loops = args.size() > 3 && args[3] == "loop";
    const std::string picture = pusher::draw_replay(boards[judgement.case_index], judgement, loops);
    return pusher::save_text(args[2] + "/judgeimage.svg", picture) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
