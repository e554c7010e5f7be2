#include "runner/judge/execute/dialogue.hpp"

#include <algorithm>

#include "runner/judge/execute/checker.hpp"

namespace gavel {
namespace {

std::string transcript_of(const Conversation& conversation) {
  std::string text;
  for (const Turn& turn : conversation.turns) text += turn.shown + turn.errors + turn.typed;
  return text + conversation.rest;
}

// `kept` gives the start of what was shown before a wait.
std::string reading(const Conversation& conversation, const std::function<std::string(const Turn&)>& kept) {
  std::string text;
  for (const Turn& turn : conversation.turns) text += kept(turn);
  return text + conversation.rest;
}

// Where the last line that is not blank starts.
std::size_t last_line_of(std::string_view text) { return text.rfind('\n', text.find_last_not_of(" \t\r\n")) + 1; }

// Keeps the lines for as long as they are the answer's next words.
std::string led_by_answer(const Conversation& conversation, std::string_view answer) {
  const std::vector<std::string> words = split_words(to_lower(answer));
  auto next = words.begin();
  return reading(conversation, [&](const Turn& turn) {
    const std::string_view shown = turn.shown;
    std::size_t kept = 0;
    while (kept < shown.size()) {
      const std::size_t end = std::min(shown.find('\n', kept), shown.size() - 1) + 1;
      const std::vector<std::string> line = split_words(to_lower(shown.substr(kept, end - kept)));
      if (words.end() - next < std::ssize(line) || !std::equal(line.begin(), line.end(), next)) break;
      next += std::ssize(line);
      kept = end;
    }
    return turn.shown.substr(0, kept);
  });
}

}  // namespace

std::string without_prompts(const Conversation& conversation) {
  if (conversation.turns.empty()) return conversation.rest;
  const std::vector<std::string_view> opening = split_lines(conversation.turns.front().shown);
  const auto is_prompt = [&](std::string_view line) {
    const auto ends_it = [&](std::string_view mark) { return trim(line).ends_with(mark); };
    return std::ranges::count(opening, trim(line), trim) > 0 ||
           std::ranges::any_of(std::array{":", "?", ">", "：", "？"}, ends_it);
  };
  return reading(conversation, [&](const Turn& turn) {
    std::string_view kept = std::string_view(turn.shown).substr(0, turn.shown.rfind('\n') + 1);
    while (!trim(kept).empty() && is_prompt(kept.substr(last_line_of(kept)))) kept = kept.substr(0, last_line_of(kept));
    return std::string(trim(kept).empty() ? "" : kept);
  });
}

Fd output_to_judge(const Executor& executor, const OpenTest& test, const Conversation& conversation) {
  if (executor.task.io.prompts == Prompts::transcript) return sealed_file(transcript_of(conversation));
  std::vector<std::string> readings{without_prompts(conversation)};
  if (test.answer) {
    readings.insert(
        readings.end(),
        {led_by_answer(conversation, read_whole(test.answer.get())),
         reading(conversation, [](const Turn& turn) { return turn.shown.substr(0, last_line_of(turn.shown)); }),
         conversation.rest,
         // The answer may still hold the same prompts.
         reading(conversation, [](const Turn& turn) { return turn.shown; }),
         reading(conversation, [](const Turn& turn) { return turn.shown + turn.errors; }),
         transcript_of(conversation)});
  }
  for (auto one = readings.begin(); one != readings.end(); ++one) {
    if (std::find(readings.begin(), one, *one) != one) continue;
    Fd output = sealed_file(*one);
    if (right_or_wrong(executor, test, output.get()).verdict != Verdict::WA) return output;
  }
  return sealed_file(readings.front());
}

}  // namespace gavel
