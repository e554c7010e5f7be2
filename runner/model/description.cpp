#include "runner/model/description.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/spec/draft/draft.hpp"
#include "runner/spec/generate/generate.hpp"
#include "runner/spec/language/parse.hpp"
#include "runner/spec/language/tokens.hpp"
#include "runner/spec/validate/reader.hpp"

namespace gavel {
namespace {

using DescriptionKind = InputDescription::Kind;

// The subtask "2" is the group "secret/group2", "subtask_02" or "2-small" too.
bool names_group(const std::string& subtask, const std::string& group) {
  const std::string own = fs::path(group).filename();
  if (subtask == group || subtask == own) return true;
  const std::size_t start = std::min(own.find_first_of("0123456789"), own.size());
  const std::string digits = own.substr(start, own.find_first_not_of("0123456789", start) - start);
  return !digits.empty() && parse_number(digits) == parse_number(subtask);
}

bool holds_test(const Problem& problem, const Group& group, const std::string& test) {
  return std::ranges::any_of(group.members, [&](const Group::Member& member) {
    return member.is_group ? holds_test(problem, problem.task.groups[member.index], test)
                           : problem.task.tests[member.index].name == test;
  });
}

}  // namespace

InputDescription::InputDescription(Kind what, std::string title, std::string text)
    : kind(what), name(std::move(title)), source(std::move(text)) {
  const auto add = [&](const std::string& subtask) {
    return models_[subtask] = std::make_shared<const spec::Description>(
               kind == Kind::checktestdata ? spec::parse_checktestdata(source) : spec::parse_spec(source, subtask));
  };
  try {
    const auto whole = add("");
    std::ranges::for_each(whole->subtasks, add);
  } catch (const spec::Mistake& error) {
    mistake_ = explain(error);
  }
}

const spec::Description& InputDescription::model(const std::string& subtask) const {
  if (!mistake_.empty()) throw InputError(mistake_);
  if (const auto found = models_.find(subtask); found != models_.end()) return *found->second;
  const std::vector<std::string>& names = subtasks();
  throw InputError(name + ": has no subtask '" + subtask + "'" +
                   (names.empty() ? "" : "; there are " + join(names, ", ")));
}

std::string InputDescription::generate(std::uint64_t seed, long size, std::string_view profile,
                                       const std::string& subtask) const {
  try {
    return spec::generate(model(subtask), {seed, static_cast<int>(size),
                                           profile.ends_with("small") ? spec::Profile::small : spec::Profile::mixed});
  } catch (const spec::Mistake& error) {
    throw InputError(explain(error));
  }
}

std::string InputDescription::explain(const spec::Mistake& mistake) const {
  return fmt::format("{}: line {}, column {}: {}", name, mistake.place.line, mistake.place.column, mistake.what());
}

std::optional<std::string> InputDescription::fault_in(std::string_view input, Blanks blanks,
                                                      const std::string& subtask) const {
  const std::optional<spec::Fault> fault =
      spec::validate(model(subtask), input, {blanks == Blanks::exact ? spec::Spacing::exact : spec::Spacing::loose});
  if (!fault) return std::nullopt;
  return fmt::format("{} ({}, line {}{})", fault->text(), fs::path(name).filename().string(), fault->rule.line,
                     subtask.empty() ? "" : ", subtask " + subtask);
}

bool InputDescription::describes_output() const {
  if (mistake_.empty()) return model().has_output;
  return kind == Kind::spec && RE2::PartialMatch(source, R"((?m)^[^#\n]*\b(output|same|minimal|maximal)\b)");
}

const std::vector<std::string>& InputDescription::subtasks() const { return model().subtasks; }

bool InputDescription::has_points() const { return !model().points.empty(); }

std::vector<std::string> InputDescription::subtasks_of(const Problem& problem, const std::string& test) const {
  std::vector<std::string> names = subtasks();
  std::erase_if(names, [&](const std::string& subtask) {
    // A problem without scores keeps its folders only in its tests' names.
    for (fs::path folder = fs::path(test).parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
      if (names_group(subtask, folder)) return false;
    }
    return std::ranges::none_of(problem.task.groups, [&](const Group& group) {
      return names_group(subtask, group.name) && holds_test(problem, group, test);
    });
  });
  return names;
}

bool needs_no_answer(const Task& task) {
  if (is_judged_by_description(task)) return !spec::parse_spec(task.checking.description).has_goals;
  return has_checker(task) && std::ranges::none_of(task.checking.checkers, &ProgramSpec::needs_answer);
}

std::shared_ptr<const InputDescription> read_description(const fs::path& file, const Substitutions& constants) {
  // One that is too long is then a mistake like any other.
  const std::string bytes = read_start(open_file(file).get(), Bytes{4 * spec::Tokens::kLongestSource});
  const std::string text = replace_all(replace_all(decode_marked(bytes), "\r\n", "\n"), "\r", "\n");
  return std::make_shared<const InputDescription>(
      to_lower(file.extension().native()) == ".ctd" ? DescriptionKind::checktestdata : DescriptionKind::spec, file,
      substitute(text, constants, "{{", "}}"));
}

void find_description(Problem& problem) {
  std::vector<fs::path> folders{problem.info.folder / "generators", problem.info.folder};
  if (!problem.task.tests.empty() && is_within(problem.task.tests.back().input, problem.info.folder)) {
    for (fs::path above = problem.task.tests.back().input.parent_path();
         above != problem.info.folder && above.has_relative_path(); above = above.parent_path()) {
      folders.push_back(above);
    }
  }
  const auto folder = std::ranges::find_if(folders, [](const fs::path& each) { return is_file(each / kSpecName); });
  if (folder != folders.end()) {
    problem.authoring.descriptions.insert(problem.authoring.descriptions.begin(),
                                          read_description(*folder / kSpecName, problem.task.build.constants));
  }
  if (folder != folders.end() || (problem.authoring.generators.empty() && !problem.authoring.descriptions.empty())) {
    add_generator(problem, problem.authoring.descriptions.front());
  }
}

bool add_checktestdata(Problem& problem, const fs::path& file) {
  auto description = read_description(file, problem.task.build.constants);
  if (!description->mistake().empty()) {
    problem.info.notes.push_back(description->mistake() + "; this validator is skipped");
    return false;
  }
  problem.authoring.descriptions.push_back(std::move(description));
  return true;
}

std::shared_ptr<const InputDescription> description_from(const std::string& typed) {
  const bool looks_like_text = typed.empty() || typed.find_first_of(":;<\"\n") != typed.npos ||
                               (!contains(typed, "/") && (contains(typed, "..") || typed.starts_with("tree ")));
  const bool is_text = looks_like_text && !is_file(typed);
  auto description = is_text ? std::make_shared<const InputDescription>(DescriptionKind::spec, "--spec", typed)
                             : read_description(typed);
  description->model();
  return description;
}

Drafts draft_description(const Task& task, const std::vector<std::string>& further) {
  constexpr std::uintmax_t kMostBytes = std::uintmax_t{256} << 20;
  std::set<std::pair<std::uintmax_t, fs::path>> files;
  for (const TestCase& test : task.tests) {
    if (is_file(test.input)) files.emplace(fs::file_size(test.input), fs::canonical(test.input));
  }
  std::vector<std::string> texts;
  std::uintmax_t total = 0;
  for (const auto& [size, file] : files) {
    total += size;
    if (total > kMostBytes) break;
    texts.push_back(read_file(file, Bytes{kMostBytes}));
  }
  if (texts.size() < files.size())
    log_warning("the draft leaves out the " + plural(files.size() - texts.size(), "largest test"));
  std::vector<std::string_view> inputs(texts.begin(), texts.end());
  inputs.insert(inputs.end(), further.begin(), further.end());
  const std::optional<spec::Draft> draft = spec::draft(inputs);
  if (!draft) return {};
  const auto described = [](const std::string& source) {
    return std::make_shared<const InputDescription>(DescriptionKind::draft, "the draft", source);
  };
  if (texts.empty()) return {described(draft->from_one)};
  return {described(draft->seen), draft->beyond == draft->seen ? nullptr : described(draft->beyond)};
}

bool is_guess(const Problem& problem) {
  const Authoring& authoring = problem.authoring;
  return authoring.descriptions.size() == 1 && authoring.descriptions.front()->kind == DescriptionKind::draft &&
         authoring.validators.empty();
}

void require_sound_descriptions(const Problem& problem) {
  for (const auto& description : problem.authoring.descriptions) description->model();
}

void generate_from(Problem& problem, const std::shared_ptr<const InputDescription>& description) {
  Authoring& authoring = problem.authoring;
  authoring.descriptions.insert(authoring.descriptions.begin(), description);
  authoring.generators.clear();
  add_generator(problem, description);
}

void make_inputs_like(Problem& problem, const TestCase& like) {
  problem.authoring.stand_in = like;
  if (!problem.authoring.subtask.empty() || problem.authoring.descriptions.empty()) return;
  const std::vector<std::string> subtasks = problem.authoring.descriptions.front()->subtasks_of(problem, like.name);
  if (!subtasks.empty()) problem.authoring.subtask = subtasks.front();
}

void add_generator(Problem& problem, std::shared_ptr<const InputDescription> description) {
  Generator generator{
      .arguments = {"{seed}", "{size}", "{profile}"},
      .profiles = {{"mixed", "counts grow with the size, and other numbers may be anything in their range"},
                   {"small", "all numbers grow with the size"}},
      .description = std::move(description)};
  for (Generator::Profile& profile : generator.profiles) {
    const auto has_it = [&](const Generator& other) {
      return std::ranges::count(other.profiles, profile.name, &Generator::Profile::name) > 0;
    };
    if (std::ranges::any_of(problem.authoring.generators, has_it)) profile.name.insert(0, "spec-");
  }
  problem.authoring.generators.push_back(std::move(generator));
}

}  // namespace gavel
