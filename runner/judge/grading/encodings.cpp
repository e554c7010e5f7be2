#include "runner/judge/grading/encodings.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <tuple>

#include "runner/base/encoding.hpp"
#include "runner/base/unicode.hpp"
#include "runner/judge/execute/foreign_text.hpp"
#include "runner/model/data_text.hpp"
#include "runner/program/source/outline.hpp"

namespace gavel {
namespace {

// Each test is read once, however many submissions fail it.
class TestTexts {
 public:
  const ForeignText& of(const Problem& problem, const TestCase& test, const std::string& encoding) {
    const auto [entry, is_new] = known_.try_emplace({&test, encoding});
    if (!is_new || !is_made(test)) return entry->second;
    for (const fs::path& file : {test.input, test.saved_answer.empty() ? test.answer : test.saved_answer}) {
      const bool is_copy = !file.native().starts_with(problem.info.folder.native());
      entry->second.add(is_copy ? "the data of test " + test.name
                                : (problem.info.origin / file.lexically_relative(problem.info.folder)).string(),
                        read_whole(open_file(file).get()), encoding);
    }
    return entry->second;
  }

 private:
  std::map<std::pair<const TestCase*, std::string>, ForeignText> known_;
};

// One submission's way through the encodings.
class Trial {
 public:
  Trial(const WorkItem& item, SubmissionResult& result, const Languages& languages, TestTexts& texts)
      : item_(item), best_(result), languages_(languages), texts_(texts) {
    if (result.verdict == Verdict::AC || result.verdict == Verdict::JE) return;
    ForeignText all = program_text(named());
    for (const TestCase* test : failed_tests(result)) all.add(texts_.of(item.problem, *test, named()));
    encodings_ = all.other_encodings;
    // What the user has named holds, unless a file does not fit it.
    if (!named().empty() && all.uncertain_files.empty())
      std::erase_if(encodings_, [](auto& one) { return one != kNoEncoding; });
    doubt_ = doubt_about(result, named());
  }

  const WorkItem& item() const { return item_; }
  bool wants(const std::string& encoding) const {
    return best_.verdict != Verdict::AC && encodings_.contains(encoding);
  }
  const std::set<std::string>& encodings() const { return encodings_; }

  void consider(SubmissionResult other) {
    if (other.verdict == Verdict::JE) return;
    // Kept bytes are shown, and held against the tests, in the encoding that is likeliest.
    const std::string encoding = other.submission.encoding;
    const std::optional<std::string> doubt = doubt_about(other, encoding == kNoEncoding ? named() : encoding);
    if (merit(other, doubt) <= merit(best_, doubt_)) return;
    best_ = std::move(other);
    doubt_ = doubt;
  }

  void conclude() {
    Submission& submission = best_.submission;
    for (const SourceFile& file : submission.snapshot->files) {
      const std::string encoding = decode_text(file.content, submission.encoding).encoding;
      if (encoding.empty() || !is_code(file, languages_) ||
          decode_source(file.content, submission.encoding) == file.content)
        continue;
      submission.notes.push_back(file.name + " is read as " + encoding + ", and built as UTF-8");
    }
    if (submission.encoding == kNoEncoding) submission.encoding.clear();
    if (doubt_) best_ = withheld(best_, *doubt_ + "; name it with --encoding");
  }

 private:
  const std::string& named() const { return item_.submission.encoding; }

  std::tuple<bool, double, std::ptrdiff_t, bool, bool> merit(const SubmissionResult& result,
                                                             const std::optional<std::string>& doubt) const {
    return {result.verdict == Verdict::AC, item_.problem.task.scoring.lower_is_better ? 0 : result.score.value_or(0),
            std::ranges::count(result.tests, Verdict::AC, &TestResult::verdict), result.verdict != Verdict::CE, !doubt};
  }

  ForeignText program_text(const std::string& encoding) const {
    ForeignText text;
    text.add_code(item_.submission.snapshot->files, languages_, encoding);
    text.add_code(item_.submission.hand_in->files, languages_, encoding);
    return text;
  }

  std::vector<const TestCase*> failed_tests(const SubmissionResult& result) const {
    std::set<std::string> names;
    for (const TestResult& test : result.tests) {
      if (test.verdict != Verdict::AC) names.insert(test.name);
    }
    std::vector<const TestCase*> failed;
    for (const TestCase& test : item_.problem.task.tests) {
      if (names.contains(test.name)) failed.push_back(&test);
    }
    return failed;
  }

  // The encoding that is only tried is as uncertain as the first guess was.
  std::optional<std::string> doubt_about(const SubmissionResult& result, const std::string& encoding) const {
    ForeignText program = program_text(encoding);
    program.uncertain_files = program_text(named()).uncertain_files;
    if (program.characters.empty()) return std::nullopt;
    for (const TestCase* failed : failed_tests(result)) {
      ForeignText test = texts_.of(item_.problem, *failed, encoding);
      test.uncertain_files = texts_.of(item_.problem, *failed, named()).uncertain_files;
      if (!possible_misreading(program, test)) continue;
      // The program's other words may be for other tests.
      for (const TestCase& other : item_.problem.task.tests) {
        const ForeignText& text = texts_.of(item_.problem, other, encoding);
        test.characters.insert(text.characters.begin(), text.characters.end());
      }
      return possible_misreading(program, test);
    }
    return std::nullopt;
  }

  const WorkItem& item_;
  SubmissionResult& best_;
  const Languages& languages_;
  TestTexts& texts_;
  std::set<std::string> encodings_;
  std::optional<std::string> doubt_;
};

void try_encoding(std::vector<Trial>& trials, const std::string& encoding, const GradeItems& grade) {
  std::map<const Problem*, Problem> problems;
  std::map<Trial*, Submission> submissions;
  std::vector<WorkItem> items;
  for (Trial& trial : trials) {
    if (!trial.wants(encoding)) continue;
    const auto [problem, is_new] = problems.try_emplace(&trial.item().problem, trial.item().problem);
    if (is_new && trial.item().submission.encoding.empty()) convert_legacy_data(problem->second, encoding);
    Submission& submission = submissions[&trial] = trial.item().submission;
    submission.encoding = encoding;
    items.push_back({problem->second, submission});
  }
  if (items.empty()) return;
  std::vector<SubmissionResult> results = grade(items);
  auto result = results.begin();
  for (const auto& [trial, submission] : submissions) trial->consider(std::move(*result++));
}

}  // namespace

std::vector<SubmissionResult> grade_in_likely_encodings(const std::vector<WorkItem>& items, const Languages& languages,
                                                        const GradeItems& grade) {
  std::vector<SubmissionResult> results = grade(items);
  TestTexts texts;
  std::vector<Trial> trials;
  std::set<std::string> encodings;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Trial& trial = trials.emplace_back(items[index], results[index], languages, texts);
    encodings.insert(trial.encodings().begin(), trial.encodings().end());
  }
  // The usual ones go first, so that they win a tie.
  for (const char* encoding : {kWestern, kChinese, kNoEncoding}) {
    if (encodings.erase(encoding) > 0) try_encoding(trials, encoding, grade);
  }
  for (const std::string& encoding : encodings) try_encoding(trials, encoding, grade);
  for (Trial& trial : trials) trial.conclude();
  return results;
}

}  // namespace gavel
