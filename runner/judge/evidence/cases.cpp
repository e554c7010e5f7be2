#include "runner/judge/evidence/cases.hpp"

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/spec/validate/reader.hpp"

namespace gavel {
namespace {

// Whether each pass starts with something whose length was given before the loop.
bool lists_rows(const spec::Step& loop) {
  const spec::Step* first = nullptr;
  spec::for_each_step(loop.body, [&](const spec::Step& step) {
    if (first == nullptr && (step.is_value() || step.is_loop())) first = &step;
  });
  if (first == nullptr) return false;
  if (first->kind == spec::Step::Kind::repeat) return first->value.op != spec::Op::constant;
  return first->kind == spec::Step::Kind::text && first->low.op != spec::Op::constant && same(first->low, first->high);
}

// Hears of passes as they end, so of inner ones first.
class CaseCollector {
 public:
  explicit CaseCollector(std::string_view input) : input_(input) {}

  void add(const spec::Pass& pass) {
    if (pass.depth > 2) return;
    const std::string_view text = trim(input_.substr(pass.start, pass.end - pass.start));
    const bool is_case = !text.empty() && fills_its_lines(text) && !pass.loop.graph;
    if (pass.depth == 2) {
      if (is_case) queries_ = pass.index == 0 ? 1 : queries_ + 1;
      return;
    }
    if (pass.index == 0) {
      end_loop();
      are_cases_ = !lists_rows(pass.loop);
    }
    are_cases_ = are_cases_ && is_case;
    if (are_cases_) current_.push_back({line_at(&text.front()), line_at(&text.back()), queries_});
    queries_ = 0;
  }

  std::vector<InputCase> finish() {
    end_loop();
    return std::move(found_);
  }

 private:
  void end_loop() {
    if (are_cases_) found_.swap(current_);
    current_.clear();
  }

  bool fills_its_lines(std::string_view text) const {
    const std::size_t start = text.data() - input_.data();
    const std::size_t before = input_.substr(0, start).find_last_not_of(" \t\r\xEF\xBB\xBF");
    const std::size_t after = input_.find_first_not_of(" \t\r", start + text.size());
    return (before == input_.npos || input_[before] == '\n') && (after == input_.npos || input_[after] == '\n');
  }

  std::uint32_t line_at(const char* byte) {
    // Only a choice that was taken back leads backwards.
    line_ += byte >= counted_ ? std::count(counted_, byte, '\n') : -std::count(byte, counted_, '\n');
    counted_ = byte;
    return static_cast<std::uint32_t>(line_);
  }

  std::string_view input_;
  const char* counted_ = input_.data();
  std::int64_t line_ = 1;
  std::uint32_t queries_ = 0;
  bool are_cases_ = false;
  std::vector<InputCase> current_;
  std::vector<InputCase> found_;
};

// Of a line that is not blank.
struct FilledLine {
  std::uint64_t number;
  std::string_view text;
};
using FilledLines = std::vector<FilledLine>;
// The index of each case's first such line.
using CaseStarts = std::vector<std::size_t>;

// "Case #1", "Case #2" and so on, in whatever words the first line has.
CaseStarts numbered_starts(const FilledLines& lines) {
  const std::string_view first = lines.front().text;
  const std::string label(first.substr(0, first.find_first_of("0123456789")));
  CaseStarts starts;
  if (std::ranges::all_of(label, [](char c) { return c == '-' || c == '(' || c == '.'; })) return starts;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string wanted = label + std::to_string(starts.size() + 1);
    const std::string_view line = lines[index].text;
    if (line.starts_with(wanted) && (line.size() == wanted.size() || !is_digit(line[wanted.size()]))) {
      starts.push_back(index);
    }
  }
  return starts;
}

CaseStarts paragraph_starts(const FilledLines& lines) {
  CaseStarts starts;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (index == 0 || lines[index].number > lines[index - 1].number + 1) starts.push_back(index);
  }
  return starts;
}

// `each` lines for a case, or if that is 0, one for each query. None unless that uses up the lines.
CaseStarts counted_starts(const std::vector<InputCase>& cases, std::size_t lines, std::size_t each) {
  CaseStarts starts;
  std::size_t next = 0;
  for (const InputCase& one : cases) {
    starts.push_back(next);
    next += each > 0 ? each : one.queries;
    if (next == starts.back()) return {};
  }
  return next == lines ? starts : CaseStarts();
}

}  // namespace

std::vector<InputCase> find_cases(const spec::Description& description, std::string_view input) {
  CaseCollector collector(input);
  const spec::Reading reading{.spacing = spec::Spacing::loose,
                              .most_work = 10'000'000,
                              .watch_pass = [&](const spec::Pass& pass) { collector.add(pass); }};
  return spec::validate(description, input, reading) ? std::vector<InputCase>() : collector.finish();
}

CaseAnswers match_answers(const std::vector<InputCase>& cases, std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  FilledLines lines;
  std::uint64_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    if (!trim(line).empty()) lines.push_back({number, trim(line)});
  }
  if (cases.empty() || lines.size() < cases.size()) return {};

  const std::size_t each = lines.size() / cases.size();
  // The fewer the cases, the likelier it is that their number divides that of the lines by chance.
  const bool divides_tellingly = each == 1 || cases.size() >= 2 * each;
  const std::pair<CaseStarts, std::string> readings[] = {
      {numbered_starts(lines), ""},
      {paragraph_starts(lines), "a paragraph for each case"},
      {counted_starts(cases, lines.size(), 0), "a line for each query"},
      {divides_tellingly ? counted_starts(cases, lines.size(), each) : CaseStarts(),
       plural(each, "line") + " for each case"}};
  for (const auto& [starts, guess] : readings) {
    if (starts.size() != cases.size()) continue;
    CaseAnswers answers{.guess = guess};
    for (std::size_t index = 0; index < starts.size(); ++index) {
      const std::size_t end = index + 1 < starts.size() ? starts[index + 1] : lines.size();
      answers.lines.push_back({{lines[starts[index]].number}, {lines[end - 1].number}});
    }
    return answers;
  }
  return {};
}

}  // namespace gavel
