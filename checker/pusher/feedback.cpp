#include "checker/pusher/feedback.hpp"

#include <stdexcept>

#include "checker/pusher/files.hpp"

namespace pusher {
namespace {

// Only the jury's answer proves it: a board that someone brings along may have none.
std::string whether_one_exists(const Review& review) {
  return review.jury_lines ? ", but one exists" : "; one exists for every board in the tests";
}

}  // namespace

Review review_output(const Cases& cases, std::FILE* output, const std::string& answer_path) {
  Review review{judge(cases.boards, output), std::nullopt};
  if (review.judgement.fault == Fault::None) return review;
  try {
    const File answer(std::fopen(answer_path.c_str(), "rb"));
    if (answer) review.jury_lines = find_answer(cases.boards, review.judgement.case_index, answer.get());
  } catch (const std::runtime_error&) {
    review.jury_lines.reset();  // The verdict does not rest on it.
  }
  if (review.judgement.fault == Fault::NoAnswer) review.judgement.reason += whether_one_exists(review);
  return review;
}

std::string team_message(const Review& review) {
  const Judgement& judgement = review.judgement;
  switch (judgement.fault) {
    case Fault::None:
      break;
    case Fault::NoAnswer:
      return "the program printed no answer for a case" + whether_one_exists(review);
    case Fault::CutShort:
      return "the output ends in the middle of an answer";
    case Fault::BadStart:
      return "a start's row or column is not an integer";
    case Fault::BadLetter:
      return "a move is not one of U, D, L and R";
    case Fault::StartOutside:
      return "a start is off the board";
    case Fault::StartOnPile:
      return "a start is on a pile";
    case Fault::IllegalMove:
      if (judgement.illegal_move && judgement.illegal_move->outcome == Outcome::TouchesPile) {
        return "a move goes towards a pile that touches the pusher";
      }
      return count_blocks(judgement.board) == 0 ? "the moves go on after the board is clear"
                                                : "a move meets no pile, so the pusher walks off the board";
    case Fault::BlocksLeft:
      return "blocks are left after the last move";
    case Fault::ExtraOutput:
      return "the output goes on after the last case";
  }
  return "";
}

std::string location_text(const Cases& cases, const Review& review) {
  const Judgement& judgement = review.judgement;
  std::string text = "output " + place_text(judgement.fault_place) + '\n';
  // What follows the last answer is the fault of no case.
  if (judgement.fault == Fault::ExtraOutput) return text;
  text += "case " + std::to_string(judgement.case_index + 1) + '\n';
  text += "input " + place_text(cases.lines[judgement.case_index]) + '\n';
  return review.jury_lines ? text + "answer " + place_text(*review.jury_lines) + '\n' : text;
}

}  // namespace pusher
