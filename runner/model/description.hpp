#pragma once

#include "runner/model/problem.hpp"

// The descriptions of its input that a problem may have: an input.spec, checktestdata's .ctd files, or a draft.
namespace gavel {

namespace spec {
struct Description;
struct Mistake;
}  // namespace spec

inline constexpr const char* kSpecName = "input.spec";

// How strictly an input.spec takes the blanks of an input. A .ctd file always takes them exactly.
enum class Blanks { exact, loose };

class InputDescription {
 public:
  enum class Kind { spec, checktestdata, draft };

  // A mistake in the source shows only when it is used, as grading needs no description.
  InputDescription(Kind what, std::string title, std::string text);

  // With the subtask's conditions, if one is named. Throws an InputError for a mistake, or if there is no such subtask.
  const spec::Description& model(const std::string& subtask = {}) const;
  // A profile's name ends in "mixed" or "small". Throws an InputError if it finds no input.
  std::string generate(std::uint64_t seed, long size, std::string_view profile, const std::string& subtask) const;
  // Why the input does not fit, with its line and column; nothing if it does.
  std::optional<std::string> fault_in(std::string_view input, Blanks blanks, const std::string& subtask = {}) const;
  const std::vector<std::string>& subtasks() const;
  bool has_points() const;
  // Those of its subtasks that name a group which holds the test.
  std::vector<std::string> subtasks_of(const Problem& problem, const std::string& test) const;

  const Kind kind;
  const std::string name;  // for messages
  const std::string source;

  const std::string& mistake() const { return mistake_; }
  // Whether it has an output block. For one with a mistake, whether it may have.
  bool describes_output() const;

 private:
  std::string explain(const spec::Mistake& mistake) const;

  std::map<std::string, std::shared_ptr<const spec::Description>> models_;  // by subtask
  std::string mistake_;
};

// Whether the task's checkers, or its description, judge an output without looking at the jury's answer.
bool needs_no_answer(const Task& task);

std::shared_ptr<const InputDescription> read_description(const fs::path& file, const Substitutions& constants = {});

// Finds input.spec, and lets it or else a .ctd file generate inputs. Call it once the problem's generators are known.
void find_description(Problem& problem);

// Adds a .ctd file to the problem's descriptions. False, with a note, if it cannot be read.
bool add_checktestdata(Problem& problem, const fs::path& file);

// What --spec was given: a file, or the text itself.
std::shared_ptr<const InputDescription> description_from(const std::string& typed);

struct Drafts {
  std::shared_ptr<const InputDescription> seen;    // within what the inputs show; null if nothing can be made of them
  std::shared_ptr<const InputDescription> beyond;  // somewhat wider; null if that would be the same
};
// From the problem's tests and these further inputs. Without tests, `seen` allows lower values too.
Drafts draft_description(const Task& task, const std::vector<std::string>& further);

// Whether its inputs come from a draft that no validator holds to the statement.
bool is_guess(const Problem& problem);

// Throws an InputError for the first mistake in any of them.
void require_sound_descriptions(const Problem& problem);

// Makes it the problem's first description, and its only generator.
void generate_from(Problem& problem, const std::shared_ptr<const InputDescription>& description);

// From now on, the problem's new inputs must suit a test with this name and these settings.
void make_inputs_like(Problem& problem, const TestCase& like);

// Its profiles get names that the problem's other generators do not have.
void add_generator(Problem& problem, std::shared_ptr<const InputDescription> description);

}  // namespace gavel
