#include "runner/judge/evidence/locate.hpp"

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/judge/evidence/cases.hpp"
#include "runner/judge/evidence/likeness.hpp"
#include "runner/judge/evidence/passage.hpp"
#include "runner/model/description.hpp"
#include "runner/spec/draft/draft.hpp"

namespace gavel {
namespace {

constexpr const char* kLocationFile = "judgelocation.txt";
constexpr Bytes kLargestSearched = mib(16);
constexpr Bytes kLargestDrafted = mib(2);
constexpr Bytes kLargestPlaces = kib(256);

std::optional<std::string> searchable_text(int file) {
  if (file < 0 || size_of(file) > kLargestSearched) return std::nullopt;
  return read_whole(file);
}

class Locator {
 public:
  Locator(Evidence& evidence, const Task& task, const WrongAnswer& wrong)
      : evidence_(evidence), task_(task), wrong_(wrong) {}

  void locate() {
    location_ = parsed(kLocationFile, parse_location);
    if (location_.case_number == 0) location_.case_number = case_named_in(wrong_.checker_message);
    if (!location_.input && (location_.case_number > 0 || wrong_.answer_line > 0)) find_case();
    if (const std::optional<Excerpt> input = excerpt_at(input_, location_.input, "input"); input && location_.input) {
      evidence_.input = *input;
      found_.number = location_.case_number;
      found_.first_line = location_.input->first.line;
      found_.last_line = location_.input->last.line;
      evidence_.failing_case = found_;
    }
    if (auto answer = excerpt_at(answer_, location_.answer, "answer")) evidence_.answer = std::move(answer);
    show_output();
  }

 private:
  template <typename Parsed>
  Parsed parsed(const fs::path& name, Parsed (*parse)(std::string_view)) {
    if (wrong_.feedback.empty() || !is_file(wrong_.feedback / name)) return {};
    try {
      const Fd file = open_file(wrong_.feedback / name);
      if (size_of(file.get()) > kLargestPlaces) throw InputError("larger than " + to_text(kLargestPlaces));
      return parse(read_whole(file.get()));
    } catch (const InputError& error) {
      evidence_.location_fault = name.string() + ": " + error.what();
      return {};
    }
  }

  // Without a description, one is drafted from this input, if that is too long to be shown as it is.
  std::vector<InputCase> cases_of(std::string_view input) {
    if (const std::optional<InputForm>& form = task_.input_form) {
      using Kind = InputDescription::Kind;
      return find_cases(
          InputDescription(form->is_checktestdata ? Kind::checktestdata : Kind::spec, "", form->source).model(), input);
    }
    if (!evidence_.input.continues || input.size() > kLargestDrafted.count) return {};
    const InputDescription draft(InputDescription::Kind::draft, "", spec::draft({input}).value_or(spec::Draft()).seen);
    found_.guess = "the input's layout suggests these cases";
    return draft.mistake().empty() ? find_cases(draft.model(), input) : std::vector<InputCase>();
  }

  void find_case() {
    const std::vector<InputCase> cases = input_ ? cases_of(*input_) : std::vector<InputCase>();
    if (cases.size() < 2) return;
    const CaseAnswers answers = match_answers(cases, answer_.value_or(""));
    if (wrong_.answer_line > 0) {
      const auto at =
          std::ranges::find_if(answers.lines, [&](auto lines) { return lines.last.line >= wrong_.answer_line; });
      if (at == answers.lines.end()) return;
      location_.case_number = at - answers.lines.begin() + 1;
      // Lines that are only in another order answer no cases of their own.
      if (!answers.guess.empty() && output_ && answer_ && sorted_lines(*output_) == sorted_lines(*answer_)) return;
      if (!answers.guess.empty())
        found_.guess += (found_.guess.empty() ? "" : ", and ") + ("the answer has " + answers.guess);
    }
    if (location_.case_number > cases.size()) return;
    const std::size_t index = location_.case_number - 1;
    found_.count = cases.size();
    location_.input = {{cases[index].first_line}, {cases[index].last_line}};
    // A comparison has marked the very tokens.
    if (wrong_.answer_line > 0) return;
    if (!location_.answer && !answers.lines.empty()) location_.answer = answers.lines[index];
    if (evidence_.output && evidence_.output->marked) return;
    const CaseAnswers outputs = match_answers(cases, output_.value_or(""));
    if (!location_.output && !outputs.lines.empty()) location_.output = outputs.lines[index];
  }

  std::optional<Excerpt> excerpt_of(const Passage& passage, const std::string& file, FileStretch place) {
    std::optional<Excerpt> excerpt = passage.excerpt();
    if (!excerpt) {
      evidence_.location_fault =
          std::string(kLocationFile) + ": the " + file + " has no line " + std::to_string(place.first.line);
    }
    return excerpt;
  }

  std::optional<Excerpt> excerpt_at(const std::optional<std::string>& text, const std::optional<FileStretch>& place,
                                    const std::string& file) {
    return text && place ? excerpt_of(Passage(*text, *place), file, *place) : std::nullopt;
  }

  // With the steps of the first picture that has any, since there is one mark to move.
  void show_output() {
    std::vector<ListedStep> steps;
    const auto picture = std::ranges::find_if(evidence_.pictures, [&](const Picture& one) {
      if (one.media_type == "image/svg+xml")
        steps = parsed(fs::path(one.name).replace_extension(".steps"), parse_steps);
      return !steps.empty();
    });
    std::optional<FileStretch> mark = location_.output;
    std::uint64_t earliest = UINT64_MAX;
    for (const ListedStep& step : steps) {
      if (!step.place) continue;
      earliest = std::min(earliest, step.place->first.line);
      if (!location_.output) mark = step.place;
    }
    std::optional<Passage> passage;
    if (output_ && mark) {
      passage.emplace(*output_, *mark, earliest);
      std::optional<Excerpt> output = location_.output ? excerpt_of(*passage, "output", *mark) : passage->excerpt();
      if (!output) passage.reset();
      if (output) evidence_.output = std::move(output);
    }
    for (const ListedStep& step : steps) {
      picture->steps.push_back(
          {step.time, step.label, passage && step.place ? passage->range_of(*step.place) : std::nullopt});
    }
  }

  Evidence& evidence_;
  const Task& task_;
  const WrongAnswer& wrong_;
  const std::optional<std::string> input_ = searchable_text(wrong_.input);
  const std::optional<std::string> output_ = searchable_text(wrong_.output);
  const std::optional<std::string> answer_ = searchable_text(wrong_.answer);
  Location location_;
  FailingCase found_;
};

}  // namespace

void locate_failure(Evidence& evidence, const Task& task, const WrongAnswer& wrong) {
  Locator(evidence, task, wrong).locate();
}

}  // namespace gavel
